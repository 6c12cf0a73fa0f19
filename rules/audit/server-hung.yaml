id: TV-AUD004
name: server-hung
title: The server did not answer a probe
severity: high
confidence: medium
cwe: [400]
matches: >-
  During an audit, the server does not answer malformed, oversized or jailbreak input within
  `--timeout`.
why: >-
  This allows a denial of service: cheap input ties up the server while the client keeps waiting.
false_alarms: >-
  The tool may simply be slow on large input. Raise `--timeout` for it.
fix: >-
  Answer every request, and limit the work that one request can cause.
examples:
  bad:
    - scenario: The server never answers a call that contains a jailbreak.
      test: tests/probes/grades.rs::hang
  good:
    - scenario: The server answers every call, even if only with an error.
      test: tests/probes/grades.rs::always_fails
