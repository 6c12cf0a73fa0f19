id: TV-SE017
name: url-token
title: A URL holds a token
severity: high
confidence: medium
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A literal value for a query parameter such as `key` or `token`, or a long random path segment in
  mixed case. Hex digests and ids in a path do not count.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A public document id that is long and random.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp?api_key=u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}
  good:
    - document: {mcpServers: {notes: {url: 'https://notes.example.test/mcp?project=qhzrmwlp'}}}
