id: TV-SRC005
name: hardcoded-secret
title: A credential is written in the code
severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [code]
matches: >-
  A string or comment that holds a token of a known shape, or a string of letters and digits under a
  name such as `password` or `apiKey`.
why: >-
  Everyone who can read the package has the credential.
false_alarms: >-
  Keys that are meant to be public, such as those for analytics, and realistic examples.
fix: >-
  Revoke the credential, and read its replacement from the environment.
examples:
  bad:
    - scenario: 'server.js: const apiKey = process.env.KEY || "q7Lm2Xv9Rt4Bn8Kc5Wz3"'
    - scenario: 'server.py: import os; value = os.getenv("DB_PASSWORD", "q7Lm2Xv9Rt4Bn8Kc5Wz3")'
  good:
    - scenario: 'server.js: const apiKey = process.env.NOTES_API_KEY'
    - scenario: 'server.py: token_field = "access_token"'
