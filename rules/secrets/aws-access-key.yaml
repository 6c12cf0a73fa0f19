id: TV-SE007
name: aws-access-key
title: An AWS access key id is written out
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  `AKIA` or `ASIA` followed by the body of a token, under any name or none.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A made-up token in the right format.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: 'AKIAU8KQ2WM5ZR9TB4XN'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: '${AWS_ACCESS_KEY_ID}'}}}}
