id: TV-SE002
name: named-secret
title: A secret is written out
severity: high
argusgate_severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A literal value under a name such as `API_KEY`, `password` or `client_secret`: in a map, in
  `NAME=value`, in JSON inside a string, or as the default of `${NAME:-default}`. References,
  placeholders, paths and variable names do not count. In metadata the value must also look
  generated.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A public identifier that its vendor calls a key or a token.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {NOTES_API_KEY: 'u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {NOTES_API_KEY: '${NOTES_API_KEY}'}}}}
