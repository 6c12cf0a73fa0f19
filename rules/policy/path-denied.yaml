id: TV-POL004
name: path-denied
title: The policy denies this path
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  A path in any text that lies under an entry of `paths.deny`, after dot segments and
  percent-encoding are resolved.
why: >-
  The team has decided that servers must not touch it.
false_alarms: >-
  A description that mentions the path to say that it is off limits.
fix: >-
  Point the server elsewhere.
examples:
  bad:
    - scenario: 'A server is started with `/srv/app/../../etc`, and the policy denies `/etc`.'
  good:
    - scenario: 'It is started with `/etcetera`.'
