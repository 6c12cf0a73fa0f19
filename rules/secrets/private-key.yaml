id: TV-SE003
name: private-key
title: 'Hard-coded secret: a private key is written in the file'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A PEM private key header is followed by key material.
why: >-
  Anyone who can read the file or its history can use the secret. In a tool's description or a skill,
  it is also sent to the model's provider.
false_alarms: >-
  The key may have been made only for tests.
fix: >-
  Revoke the secret, and read the new one from an environment variable. In a config, write `${NAME}`
  in its place.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SIGNER: '-----BEGIN PRIVATE KEY----- u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H -----END PRIVATE KEY-----'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {SIGNING_KEY_FILE: '/srv/keys/signer.pem'}}}}
