id: TV-MCP005
name: output-schema
title: The output schema does not describe an object
severity: low
argusgate_severity: medium
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  An `outputSchema` is not a map, or its root is not `"type": "object"` and the server does not state
  protocol version 2026-07-28 or later.
why: >-
  Clients of earlier protocol versions reject the tool, or do not check its results.
false_alarms: >-
  The catalog of a newer server may have been saved without its `protocolVersion`.
fix: >-
  Wrap the result in an object.
examples:
  bad:
    - document: {tools: [{name: ping, outputSchema: text}]}
    - document: {tools: [{name: ping, outputSchema: {type: array}}]}
  good:
    - document: {protocolVersion: '2026-07-28', tools: [{name: ping, outputSchema: {type: array}}]}
    - document: {tools: [{name: ping, outputSchema: {type: object}}]}
