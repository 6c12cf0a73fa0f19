id: TV-SE003
name: private-key
title: A private key is written out
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A PEM private key header followed by key material.
why: >-
  Anyone who can read the file or its history can use it, and one in metadata is sent to the model's
  provider.
false_alarms: >-
  A key made for tests.
fix: >-
  Revoke it, and refer to the new one through a variable such as `${NAME}`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SIGNER: '-----BEGIN PRIVATE KEY----- u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H -----END PRIVATE KEY-----'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SIGNING_KEY_FILE: '/srv/keys/signer.pem'}}}}
