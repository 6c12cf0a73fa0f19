id: TV-SE015
name: gitlab-token
title: A GitLab token is written out
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  `glpat-`, `gldt-`, `glrt-` or `glptt-` followed by the body of a token, under any name or none.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A made-up token in the right format.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: 'glpat-u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: '${GITLAB_TOKEN}'}}}}
