id: TV-POL031
name: grade-too-low
title: The server's signed grade is below the policy's minimum
severity: high
confidence: high
owasp: MCP09
cwe: [1357]
matches: >-
  With `trust` in the policy, an enabled server in a config whose latest attestation gives a grade
  below `min_grade`.
why: >-
  A signer whom the team trusts saw it fail an audit, or could verify less than the team asks for.
false_alarms: >-
  A remote server is at most B, since its files and network cannot be watched. Set `min_grade: B`
  under its id.
fix: >-
  Read the audit's report, then move to a version with a better grade or drop the server.
examples:
  bad:
    - scenario: 'The policy has `min_grade: B`, and the latest audit of `notes-mcp@1.4.0` gave a D.'
  good:
    - scenario: 'The policy has `min_grade: B`, and the latest audit of `notes-mcp@1.4.0` gave an A.'
