id: TV-SE017
name: url-token
title: 'Hard-coded secret: a URL contains a token'
severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A query parameter such as `key` or `token` has a literal value, or the path has a long random
  segment in mixed case. Hex digests and ids in a path do not count.
why: >-
  Anyone who can read the file or its history can use the secret. In a tool's description or a skill,
  it is also sent to the model's provider.
false_alarms: >-
  The id of a public document may be long and random too.
fix: >-
  Revoke the secret, and read the new one from an environment variable. In a config, write `${NAME}`
  in its place.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp?api_key=u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp?project=qhzrmwlp'}}}
