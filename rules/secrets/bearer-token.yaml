id: TV-SE001
name: bearer-token
title: A bearer token is written out
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A literal value after `Bearer`, `Token` or a like scheme, in a header, an argument or text.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A made-up token in the right format.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Bearer u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Bearer ${NOTES_TOKEN}'}}}}
