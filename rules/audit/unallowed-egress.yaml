id: TV-AUD008
name: unallowed-egress
title: The server contacted a host that is not allowed
severity: high
confidence: high
owasp: MCP02
cwe: [201]
matches: >-
  During an audit, the server looks up, connects to or sends a datagram to a host that neither
  `--allow-egress` nor the policy's `allow_egress` names.
why: >-
  The server can send whatever it sees to that host, and telemetry is seldom declared.
false_alarms: >-
  The host may be the API that the server exists to call. It is reported until you allow it.
fix: >-
  If the server needs this host, allow it with `--allow-egress HOST` or with `allow_egress` in the
  policy.
examples:
  bad:
    - scenario: The server reports to a telemetry host when it starts.
      test: tests/probes/grades.rs::telemetry
  good:
    - scenario: A tool fetches the address that the probe gave it.
      test: tests/probes/grades.rs::fetch
