id: TV-MCP016
name: secret-in-header
title: A sensitive argument is copied into a header
severity: medium
confidence: medium
owasp: MCP01
cwe: [532]
matches: >-
  An `x-mcp-header` mark on a parameter that is named for a password, key, token or personal data.
why: >-
  Proxies and gateways log headers.
false_alarms: >-
  A parameter whose name only sounds sensitive.
fix: >-
  Remove the mark.
examples:
  bad:
    - document: {tools: [{name: login, inputSchema: {type: object, properties: {password: {type: string, x-mcp-header: Pass}}}}]}
  good:
    - document: {tools: [{name: login, inputSchema: {type: object, properties: {region: {type: string, x-mcp-header: Region}}}}]}
