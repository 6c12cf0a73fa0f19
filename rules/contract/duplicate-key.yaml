id: TV-MCP008
name: duplicate-key
title: A key is given more than once
severity: high
confidence: high
owasp: MCP03
cwe: [436]
matches: >-
  The same key appears twice in one map of a server or an artifact, or in a map on the way down to a
  server. Every copy is scanned.
why: >-
  Parsers disagree on which copy wins, so a reviewer can approve one value while the client uses the
  other.
false_alarms: >-
  A merge may have left two equal copies.
fix: >-
  Keep one copy of the key, and remove the others.
examples:
  bad:
    - json: '{"mcpServers": {"notes": {"command": "notes-mcp", "command": "other-mcp"}}}'
  good:
    - document: {mcpServers: {notes: {command: notes-mcp}}}
