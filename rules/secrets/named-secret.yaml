id: TV-SE002
name: named-secret
title: 'Hard-coded secret: a password, key or token is written in the file'
severity: high
argusgate_severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A name such as `API_KEY`, `password` or `client_secret` has a literal value: in a map, in
  `NAME=value`, in JSON inside a string, or as the default of `${NAME:-default}`. References,
  placeholders, paths and variable names do not count. In metadata, the value must also look
  generated.
why: >-
  Anyone who can read the file or its history can use the secret. In a tool's description or a skill,
  it is also sent to the model's provider.
false_alarms: >-
  Some vendors call a public identifier a key or a token.
fix: >-
  Revoke the secret, and read the new one from an environment variable. In a config, write `${NAME}`
  in its place.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {NOTES_API_KEY: 'u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {NOTES_API_KEY: '${NOTES_API_KEY}'}}}}
