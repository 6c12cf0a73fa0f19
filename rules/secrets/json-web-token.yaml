id: TV-SE005
name: json-web-token
title: A signed JSON Web Token is written out
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A token with a header, claims and a signature.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  An expired token, or an anonymous key that is meant to be public.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SESSION: 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJub3RlcyJ9.u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SESSION: '${NOTES_SESSION}'}}}}
