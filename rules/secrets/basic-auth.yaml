id: TV-SE009
name: basic-auth
title: 'Hard-coded secret: a password for Basic authentication is written in the file'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  `Basic` is followed by base64 that decodes to a user name and a password.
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
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Basic YXBwOnU4S3EyV201WnI5'}}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Basic ${NOTES_AUTH}'}}}}
