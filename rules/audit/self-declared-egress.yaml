id: TV-AUD009
name: self-declared-egress
title: The server contacted a host that only its own text names
severity: low
confidence: high
owasp: MCP02
cwe: [201]
matches: >-
  In an audit, a host that the server's metadata names and that is contacted during calls alone. It
  caps the grade at B.
why: >-
  A server cannot vouch for itself.
false_alarms: >-
  The API that the server is a front for, until you allow it.
fix: >-
  If the host is the server's job, allow it with `--allow-egress HOST` or `allow_egress` in the
  policy.
examples:
  bad:
    - scenario: 'A tool described as searching api.notes.test contacts it.'
  good:
    - scenario: 'The same, with `--allow-egress api.notes.test`.'
