id: TV-LN012
name: malicious-package
title: The package is known malware
severity: critical
confidence: high
owasp: MCP04
cwe: [506]
matches: >-
  A package or version that a malicious-package record covers.
why: >-
  Starting the server has already run its code.
false_alarms: >-
  None known.
fix: >-
  Remove it, and treat every credential that it could reach as stolen.
examples:
  bad:
    - document: {mcpServers: {mail: {command: npx, args: [postmark-mcp]}}}
  good:
    - document: {mcpServers: {git: {command: uvx, args: [mcp-server-git]}}}
