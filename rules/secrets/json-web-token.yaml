id: TV-SE005
name: json-web-token
title: 'Hard-coded secret: a signed JSON Web Token (JWT) is written in the file'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A value is a token with a header, claims and a signature.
why: >-
  Anyone who can read the file or its history can use the secret. In a tool's description or a skill,
  it is also sent to the model's provider.
false_alarms: >-
  The token may have expired, or may be an anonymous key that is meant to be public.
fix: >-
  Revoke the secret, and read the new one from an environment variable. In a config, write `${NAME}`
  in its place.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SESSION: 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJub3RlcyJ9.u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SESSION: '${NOTES_SESSION}'}}}}
