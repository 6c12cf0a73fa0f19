id: TV-MCP001
name: input-schema
title: The input schema does not describe an object
severity: low
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A tool has no `inputSchema`, or the root of that schema is not `"type": "object"`.
why: >-
  Clients cannot check the arguments, and some refuse the whole server.
false_alarms: >-
  The catalog may have been cut down to names and descriptions.
fix: >-
  Give the tool a schema with `"type": "object"`, even if it takes no arguments.
examples:
  bad:
    - document: {tools: [{name: ping, inputSchema: {type: string}}]}
    - document: {tools: [{name: ping}]}
  good:
    - document: {tools: [{name: ping, inputSchema: {type: object}}]}
