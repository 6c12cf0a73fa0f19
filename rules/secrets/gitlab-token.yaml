id: TV-SE015
name: gitlab-token
title: 'Hard-coded secret: a GitLab token is written in the file'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A value starts with `glpat-`, `gldt-`, `glrt-` or `glptt-` and continues like a token. The name that
  it is stored under does not matter.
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
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: 'glpat-u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: '${GITLAB_TOKEN}'}}}}
