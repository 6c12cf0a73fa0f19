id: TV-AUD008
name: unallowed-egress
title: The server contacted a host that is not allowed
severity: high
confidence: high
owasp: MCP02
cwe: [201]
matches: >-
  In an audit, a look-up, connection or datagram for a host that neither `--allow-egress` nor the
  policy's `allow_egress` names.
why: >-
  Whatever the server sees can go there, and telemetry is seldom declared.
false_alarms: >-
  The API that the server is a front for, until you allow it.
fix: >-
  If the host is the server's job, allow it with `--allow-egress HOST` or `allow_egress` in the
  policy.
examples:
  bad:
    - scenario: 'The server reports to a telemetry host when it starts.'
  good:
    - scenario: 'A tool fetches the address that the probe gave it.'
