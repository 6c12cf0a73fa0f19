id: TV-SE001
name: bearer-token
title: 'Hard-coded secret: a bearer token is written in the file'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A literal value follows `Bearer`, `Token` or a similar scheme in a header, an argument or text.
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
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Bearer u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp', headers: {Authorization: 'Bearer ${NOTES_TOKEN}'}}}}
