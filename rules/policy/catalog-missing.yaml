id: TV-POL017
name: catalog-missing
title: The server's tools have never been reviewed
severity: high
confidence: high
owasp: MCP09
cwe: [1059]
matches: >-
  The policy has `require_catalog`, and the scan has no catalog with the id of an enabled server in a
  config.
why: >-
  A config shows only how a server starts. Tool poisoning is in what the server then tells the model.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Save the server's catalog under the same id, review it, and commit it.
examples:
  bad:
    - policy: {defaults: {require_catalog: true}}
      document: {mcpServers: {notes: {command: notes}}}
  good:
    - policy: {defaults: {require_catalog: true}}
      files: {mcp.json: {mcpServers: {notes: {command: notes}}}, catalogs/notes.json: {servers: {notes: {tools: []}}}}
