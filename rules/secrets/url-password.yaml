id: TV-SE010
name: url-password
title: A URL holds a password
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A password, or a token used as the user name, before the `@` of a URL.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A made-up token in the right format.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'https://app:u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H@notes.example.test/mcp'}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp'}}}
