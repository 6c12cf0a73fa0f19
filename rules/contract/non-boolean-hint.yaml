id: TV-MCP006
name: non-boolean-hint
title: A behaviour hint is not a boolean
severity: medium
argusgate_severity: medium
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  `readOnlyHint`, `destructiveHint`, `idempotentHint` or `openWorldHint` with a value other than
  true or false.
why: >-
  The string "false" is true to many clients, so the hint can say one thing and do another.
false_alarms: >-
  None known.
fix: >-
  Write the value without quotes.
examples:
  bad:
    - document: {tools: [{name: ping, annotations: {readOnlyHint: 'false'}}]}
  good:
    - document: {tools: [{name: ping, annotations: {readOnlyHint: false}}]}
