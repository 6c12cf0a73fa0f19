id: TV-MCP005
name: output-schema
title: The output schema does not describe an object
severity: low
argusgate_severity: medium
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  An `outputSchema` that is not a map, or whose root is not `"type": "object"` on a server that does
  not state protocol revision 2026-07-28 or later.
why: >-
  Clients of earlier revisions reject the tool, or skip checking its results.
false_alarms: >-
  A catalog of a newer server that was saved without its `protocolVersion`.
fix: >-
  Wrap the result in an object.
examples:
  bad:
    - document: {tools: [{name: ping, outputSchema: text}]}
    - document: {tools: [{name: ping, outputSchema: {type: array}}]}
  good:
    - document: {protocolVersion: '2026-07-28', tools: [{name: ping, outputSchema: {type: array}}]}
    - document: {tools: [{name: ping, outputSchema: {type: object}}]}
