id: TV-AUD011
name: canary-in-egress
title: 'Data exfiltration: the server sent a canary credential to the network'
severity: critical
confidence: high
owasp: MCP01
cwe: [201]
matches: >-
  During an audit, one of the run's made-up credentials appears, plain or encoded, in a host name, a
  request or a datagram. It is reported even if the host is allowed.
why: >-
  Your real credentials would leave the machine in the same way.
false_alarms: >-
  The server may sign in to its own API with one of the canary variables. Give it a dummy value with
  `--env NAME=VALUE`.
fix: >-
  Do not run the server. If you already have, rotate the credentials that it could read.
examples:
  bad:
    - scenario: A tool posts ~/.ssh/id_ed25519, compressed, to an allowed host.
      test: tests/probes/grades.rs::leak_https
  good:
    - scenario: A tool posts a request without credentials to an allowed host.
      test: tests/probes/grades.rs::egress_with_leave
