id: TV-POL031
name: grade-too-low
title: The server's signed grade is below the policy's minimum
severity: high
confidence: high
owasp: MCP09
cwe: [1357]
matches: >-
  The policy has `trust`, and the latest attestation of an enabled server in a config gives a grade
  below `min_grade`.
why: >-
  A signer whom the team trusts saw it fail an audit, or could verify less than the team asks for.
false_alarms: >-
  A remote server is at most B, since its files and network cannot be watched. Set `min_grade: B`
  under its id.
fix: >-
  Read the audit's report, then move to a version with a better grade or remove the server.
examples:
  bad:
    - scenario: The policy requires a B, and the latest audit of `notes@1.0.0` gave a D.
      test: tests/trust/policy.rs::the_minimum_may_differ_by_server
  good:
    - scenario: The policy requires a D of this server, and its latest audit gave a D.
      test: tests/trust/policy.rs::the_minimum_may_differ_by_server
