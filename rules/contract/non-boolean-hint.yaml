id: TV-MCP006
name: non-boolean-hint
title: A behaviour hint is not a boolean
severity: medium
argusgate_severity: medium
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  `readOnlyHint`, `destructiveHint`, `idempotentHint` or `openWorldHint` has a value other than true
  or false.
why: >-
  Many clients treat the string "false" as true, so a reviewer and the client can read the hint
  differently.
false_alarms: >-
  No false alarm is known.
fix: >-
  Write true or false, without quotes.
examples:
  bad:
    - document: {tools: [{name: ping, annotations: {readOnlyHint: 'false'}}]}
  good:
    - document: {tools: [{name: ping, annotations: {readOnlyHint: false}}]}
