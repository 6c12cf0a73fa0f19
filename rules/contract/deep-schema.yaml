id: TV-MCP007
name: deep-schema
title: A schema is nested too deep to review
severity: medium
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [674]
matches: >-
  A schema with more than 32 levels of subschemas, or more than 10,000 subschemas. It is still scanned in full.
why: >-
  Depth hides text from people, and from tools that stop early, and can exhaust a client's stack.
false_alarms: >-
  Schemas generated from recursive types by inlining.
fix: >-
  Flatten the schema, or use `$defs` and `$ref`.
examples:
  bad:
    - scenario: 'A parameter whose description sits under 40 nested objects.'
  good:
    - scenario: 'The same parameter at the top of the schema.'
