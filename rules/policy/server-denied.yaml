id: TV-POL011
name: server-denied
title: The policy denies this server
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  A server's id is on `deny_servers`. This applies even if the server is disabled.
why: >-
  The team has decided that this server must not be used.
false_alarms: >-
  There are none. An id is only a label, so deny the package or the host as well.
fix: >-
  Remove the server from the config.
examples:
  bad:
    - policy: {rules: {deny_servers: ['scratch-*']}}
      document: {mcpServers: {scratch-db: {command: db}}}
  good:
    - policy: {rules: {deny_servers: ['scratch-*']}}
      document: {mcpServers: {notes: {command: notes}}}
