id: TV-SE009
name: basic-auth
title: Basic credentials are written out
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  `Basic` followed by base64 that decodes to a user name and a password.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A made-up token in the right format.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Basic YXBwOnU4S3EyV201WnI5'}}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Basic ${NOTES_AUTH}'}}}}
