id: TV-SE018
name: vendor-token
title: 'Hard-coded secret: a service''s API token is written in the file'
severity: high
confidence: high
owasp: MCP01
cwe: [798]
roles: [metadata, instructions, command, code, setting]
matches: >-
  A value has the prefix of a token from Stripe, Hugging Face, Notion, Supabase, Linear, Figma,
  Atlassian, Sentry, Docker or another known service, and continues like a token. The name that it is
  stored under does not matter.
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
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: 'lin_api_u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H'}}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, env: {ACCOUNT: '${SERVICE_TOKEN}'}}}}
