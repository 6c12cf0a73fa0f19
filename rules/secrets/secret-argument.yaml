id: TV-SE016
name: secret-argument
title: 'Hard-coded secret: a credential is passed on the command line'
severity: high
argusgate_severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A flag such as `--token` or `--api-key` has a literal value. Other users of the machine can also see
  it in the process list.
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
    - document: {mcpServers: {notes: {command: notes-mcp, args: [--api-key, 'u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H']}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, args: [--api-key, '${NOTES_API_KEY}']}}}
