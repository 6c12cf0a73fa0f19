id: TV-BASE002
name: artifact-changed
title: An artifact has changed since it was reviewed
severity: high
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [494]
matches: >-
  Any change to any field of an artifact, numbers and booleans included. Key order, layout and the
  order of `required`, `enum` and `type` do not count.
why: >-
  A server can be honest when it is approved and change afterwards.
false_alarms: >-
  An upgrade of the server's SDK often changes generated keys such as `$schema`.
fix: >-
  Read the change with `toolvet baseline diff`, then accept it with `toolvet baseline update`.
examples:
  bad:
    - scenario: 'A tool''s `readOnlyHint` goes from true to false.'
  good:
    - scenario: 'The catalog is converted from JSON to YAML.'
