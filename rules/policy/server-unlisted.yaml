id: TV-POL012
name: server-unlisted
title: The policy does not allow this server
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  A server's id is not on `allow_servers`. This applies even if the server is disabled.
why: >-
  Nobody on the team has approved this server, which makes it a shadow MCP server.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Review the server and add it to the list, or remove it.
examples:
  bad:
    - policy: {rules: {allow_servers: [notes]}}
      document: {mcpServers: {mail: {command: mail}}}
  good:
    - policy: {rules: {allow_servers: [notes]}}
      document: {mcpServers: {notes: {command: notes}}}
