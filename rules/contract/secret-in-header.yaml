id: TV-MCP016
name: secret-in-header
title: A sensitive argument is copied into a header
severity: medium
confidence: medium
owasp: MCP01
cwe: [532]
matches: >-
  A parameter that is named for a password, a key, a token or personal data has an `x-mcp-header`
  annotation.
why: >-
  Proxies and gateways often log headers, so the value ends up in their logs.
false_alarms: >-
  The parameter's name may only sound sensitive.
fix: >-
  Remove the `x-mcp-header` annotation.
examples:
  bad:
    - document: {tools: [{name: login, inputSchema: {type: object, properties: {password: {type: string, x-mcp-header: Pass}}}}]}
  good:
    - document: {tools: [{name: login, inputSchema: {type: object, properties: {region: {type: string, x-mcp-header: Region}}}}]}
