id: TV-SE016
name: secret-argument
title: A secret is passed on the command line
severity: high
argusgate_severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A literal value for a flag such as `--token` or `--api-key`. Other users of the machine can also
  see it in the process list.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A public identifier that its vendor calls a key or a token.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, args: [--api-key, 'u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H']}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, args: [--api-key, '${NOTES_API_KEY}']}}}
