id: TV-POL030
name: grade-missing
title: The server has no signed grade that the policy accepts
severity: high
confidence: high
owasp: MCP09
cwe: [1357]
matches: >-
  The policy has `trust`, and no listed signer has attested the package version, launch command or URL
  of an enabled server in a config. The same applies if the latest attestation is revoked, has
  expired, misses the policy's terms, or differs from the server's saved catalog.
why: >-
  Nobody whom the team trusts has vouched for what this server does when it runs.
false_alarms: >-
  Some servers cannot be audited, such as containers. Set `min_grade: none` under such a server's id.
fix: >-
  Pin the server's version, audit it, and add the report to the index with `toolvet trust attest`.
examples:
  bad:
    - scenario: A config starts `notes@1.0.1`, and the index has a grade only for 1.0.0.
      test: tests/trust/policy.rs::every_enabled_server_needs_a_grade
  good:
    - scenario: A config starts `notes@1.0.0`, to which a listed signer gave an A.
      test: tests/trust/policy.rs::every_enabled_server_needs_a_grade
