id: TV-SE004
name: database-password
title: A connection string holds a password
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A password in the URL of a database, a cache or a message queue.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  The password of a throwaway local database.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {DB: 'postgres://app:u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H@db.example.test/notes'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {DB: 'postgres://app:${DB_PASSWORD}@db.example.test/notes'}}}}
