id: TV-BASE004
name: server-changed
title: A server was added or has changed since it was reviewed
severity: high
argusgate_severity: high
confidence: high
owasp: MCP09
cwe: [494]
matches: >-
  A new server, or a change to a server's command, arguments, URL, environment, headers,
  instructions or any other field. A removed server is reported at info. Rotating a literal
  credential does not count.
why: >-
  An approved name can be pointed at other code or another host.
false_alarms: >-
  None.
fix: >-
  Read the change with `toolvet baseline diff`, then accept it with `toolvet baseline update`.
examples:
  bad:
    - scenario: 'A server''s package goes from version 1.4.2 to 1.5.0.'
  good:
    - scenario: 'Its API key is replaced by a new one.'
