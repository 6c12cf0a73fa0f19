id: TV-SE004
name: database-password
title: 'Hard-coded secret: a connection string contains a password'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  The URL of a database, a cache or a message queue contains a password.
why: >-
  Anyone who can read the file or its history can use the secret. In a tool's description or a skill,
  it is also sent to the model's provider.
false_alarms: >-
  The password may be that of a throwaway local database.
fix: >-
  Revoke the secret, and read the new one from an environment variable. In a config, write `${NAME}`
  in its place.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {DB: 'postgres://app:u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H@db.example.test/notes'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {DB: 'postgres://app:${DB_PASSWORD}@db.example.test/notes'}}}}
