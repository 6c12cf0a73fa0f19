id: TV-SE019
name: encoded-secret
title: 'Hard-coded secret: an encoded credential is written in the file'
severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Base64, hex or escaped text decodes to a secret.
why: >-
  Anyone who can read the file or its history can use the secret. In a tool's description or a skill,
  it is also sent to the model's provider.
false_alarms: >-
  A made-up value in the right format is reported too.
fix: >-
  Revoke the secret, and read the new one from an environment variable. In a config, write `${NAME}`
  in its place.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SETTINGS: 'eyJwYXNzd29yZCI6InU4S3EyV201WnI5VGI0WG4ifQ=='}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SETTINGS: 'eyJyZWdpb24iOiJldS13ZXN0In0='}}}}
