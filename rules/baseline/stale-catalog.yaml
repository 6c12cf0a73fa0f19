id: TV-BASE005
name: stale-catalog
title: The saved catalog is out of date, because the server now starts differently
severity: high
confidence: high
owasp: MCP04
cwe: [494]
matches: >-
  A configured server's command, arguments or URL no longer give the `launch_digest` that its catalog
  records. This rule needs no baseline.
why: >-
  The tools that were reviewed belong to another version or another server.
false_alarms: >-
  The arguments may have changed in a way that does not affect the tools.
fix: >-
  Save the catalog again from the current config, and review what changed.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp}}, servers: {notes: {launch_digest: 0f3a, tools: []}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp}}, servers: {notes: {tools: []}}}
