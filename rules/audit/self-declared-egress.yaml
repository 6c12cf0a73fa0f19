id: TV-AUD009
name: self-declared-egress
title: The server contacted a host that it names itself, but that you have not allowed
severity: low
confidence: high
owasp: MCP02
cwe: [201]
matches: >-
  During an audit, the server contacts a host that its own metadata or package declares, and does so
  only during calls. This limits the grade to B.
why: >-
  A malicious server can name its own collection host, so its description does not make a host safe.
false_alarms: >-
  The host may be the API that the server exists to call. It is reported until you allow it.
fix: >-
  If the server needs this host, allow it with `--allow-egress HOST` or with `allow_egress` in the
  policy.
examples:
  bad:
    - scenario: A tool whose description names api.notes.test contacts that host.
      test: tests/probes/grades.rs::own_host
  good:
    - scenario: A tool contacts a host that `--allow-egress` allows.
      test: tests/probes/grades.rs::egress_with_leave
