id: TV-LN012
name: malicious-package
title: The package is known malware
severity: critical
confidence: high
owasp: MCP04
cwe: [506]
matches: >-
  A malicious-package record covers the package or its version.
why: >-
  The malware runs with the user's rights as soon as the client starts the server.
false_alarms: >-
  No false alarm is known.
fix: >-
  Remove the server from the config. If it has ever started, treat every credential that it could
  reach as stolen.
examples:
  bad:
    - document: {mcpServers: {mail: {command: npx, args: [postmark-mcp]}}}
  good:
    - document: {mcpServers: {git: {command: uvx, args: [mcp-server-git]}}}
