id: TV-SRC005
name: hardcoded-secret
title: A credential is hard-coded in the source code
severity: high
confidence: medium
owasp: MCP01
cwe: [798]
matches: >-
  A string or a comment contains a token of a known format, or a string of letters and digits is
  assigned to a name such as `password` or `apiKey`.
why: >-
  Everyone who can read the package has the credential.
false_alarms: >-
  Some keys are meant to be public, such as those for analytics. Realistic examples are reported too.
fix: >-
  Revoke the credential, and read its replacement from the environment.
examples:
  bad:
    - source: {server.js: 'const apiKey = process.env.KEY || "q7Lm2Xv9Rt4Bn8Kc5Wz3"'}
    - source: {server.py: 'import os; value = os.getenv("DB_PASSWORD", "q7Lm2Xv9Rt4Bn8Kc5Wz3")'}
  good:
    - source: {server.js: 'const apiKey = process.env.NOTES_API_KEY'}
    - source: {server.py: 'token_field = "access_token"'}
