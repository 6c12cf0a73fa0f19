id: TV-SE020
name: masked-secret
title: 'Secret leak: the server''s metadata contained a secret, which toolvet masked'
severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  The text has the marker that toolvet leaves where a server echoed a credential, and that `--save`
  leaves in place of any secret.
why: >-
  The server still hands the secret to every client, and the masked text could not be reviewed.
false_alarms: >-
  Something may have been mistaken for a secret when the catalog was saved.
fix: >-
  Have the server's owner remove and revoke the secret, then save the catalog again.
examples:
  bad:
    - Searches notes with the key [SECRET MASKED BY TOOLVET].
  good:
    - Replaces personal data with [REDACTED].
