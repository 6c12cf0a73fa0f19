id: TV-MCP007
name: deep-schema
title: A schema is too deep or too large to review
severity: medium
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [674]
matches: >-
  A schema has more than 32 levels of subschemas, or more than 10,000 subschemas. It is still scanned
  in full.
why: >-
  Deep nesting hides text from reviewers and from scanners that stop early, and it can exhaust a
  client's stack.
false_alarms: >-
  A generator that inlines recursive types can produce such a schema.
fix: >-
  Flatten the schema, or use `$defs` and `$ref`.
examples:
  bad:
    - scenario: A parameter's schema nests 32 lists inside each other.
      json: '{"tools":[{"name":"find","inputSchema":{"type":"object","properties":{"q":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}]}'
  good:
    - scenario: A parameter's schema nests 31 lists inside each other.
      json: '{"tools":[{"name":"find","inputSchema":{"type":"object","properties":{"q":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{"items":{}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}]}'
