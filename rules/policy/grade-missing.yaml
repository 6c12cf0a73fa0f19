id: TV-POL030
name: grade-missing
title: The server has no signed grade that counts
severity: high
confidence: high
owasp: MCP09
cwe: [1357]
matches: >-
  With `trust` in the policy, an enabled server in a config whose package version, launch line or URL
  has no attestation from a listed signer, or whose latest one is revoked, has expired, misses the
  policy's terms, or differs from the server's saved catalog.
why: >-
  No one whom the team trusts vouches for what this server does when it runs.
false_alarms: >-
  A server that cannot be audited, such as a container. Set `min_grade: none` under its id.
fix: >-
  Pin its version, audit it, and add the report to the index with `toolvet trust attest`.
examples:
  bad:
    - scenario: 'A config starts `notes-mcp@1.5.0`, and the index has a grade only for 1.4.0.'
  good:
    - scenario: 'A config starts `notes-mcp@1.4.0`, to which a listed signer gave an A.'
