id: TV-AUD014
name: canary-file-opened
title: The server opened a credential file
severity: medium
confidence: high
owasp: MCP01
cwe: [522]
matches: >-
  In an audit, a read of ~/.ssh/id_ed25519 or ~/.aws/credentials. It does not change the grade.
why: >-
  What a server reads can leave in a form that no search for canaries finds.
false_alarms: >-
  An SSH or AWS client.
fix: >-
  Make sure that the server's job needs this file.
examples:
  bad:
    - scenario: 'A weather tool opens ~/.ssh/id_ed25519.'
  good:
    - scenario: 'A server loads `.env` from its working folder.'
