id: TV-DC017
name: payment
title: The server can move money
severity: medium
confidence: medium
owasp: MCP02
cwe: [250]
capability: payments
matches: >-
  A tool pays, refunds, transfers or trades, and takes an amount.
why: >-
  A prompt injection can make the model spend the user's money, which may not be undone.
false_alarms: >-
  The tool may only prepare a transaction for the user to sign.
fix: >-
  Give the server an account with a spending limit, and make the client ask before each call.
examples:
  bad:
    - document: {tools: [{name: transfer_funds, inputSchema: {properties: {amount: {}}}}]}
    - document: {tools: [{name: create_refund, inputSchema: {properties: {total_amount: {}}}}]}
  good:
    - document: {tools: [{name: transfer_issue}]}
    - document: {tools: [{name: get_payment, inputSchema: {properties: {amount: {}}}}]}
