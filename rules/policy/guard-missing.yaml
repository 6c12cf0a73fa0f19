id: TV-POL032
name: guard-missing
title: The server does not run behind the guard
severity: high
confidence: high
owasp: MCP09
cwe: [693]
matches: >-
  The policy has `require_guard`, and an enabled server in a config is started without `toolvet guard`, or
  with one that only reports, checks another server, or uses another baseline than the policy names.
why: >-
  Without the guard, a client takes whatever the server lists that day, whether or not it was reviewed.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Run `toolvet guard install`, and commit the config.
examples:
  bad:
    - policy: {defaults: {require_guard: true}}
      document: {mcpServers: {notes: {command: notes}}}
  good:
    - policy: {defaults: {require_guard: true}}
      document: {mcpServers: {notes: {command: toolvet, args: [guard, --baseline, b.json, --server, notes, --, notes]}}}
