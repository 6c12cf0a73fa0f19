id: TV-SE010
name: url-password
title: 'Hard-coded secret: a URL contains a password'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A URL has a password, or a token used as the user name, before its `@`.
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
    - document: {mcpServers: {notes: {url: 'https://app:u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H@notes.example.test/mcp'}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp'}}}
