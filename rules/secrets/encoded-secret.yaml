id: TV-SE019
name: encoded-secret
title: An encoded secret is written out
severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Base64, hex or escaped text that decodes to a secret.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A made-up token in the right format.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SETTINGS: 'eyJwYXNzd29yZCI6InU4S3EyV201WnI5VGI0WG4ifQ=='}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SETTINGS: 'eyJyZWdpb24iOiJldS13ZXN0In0='}}}}
