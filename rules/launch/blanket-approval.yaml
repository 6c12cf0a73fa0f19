id: TV-LN009
name: blanket-approval
title: Tools run without asking
severity: medium
confidence: high
owasp: MCP02
cwe: [862]
matches: >-
  A client setting that approves every tool of a server, or every server of a project, in advance.
why: >-
  The prompt is the last check on a steered model, and the setting also covers tools that are added
  later.
false_alarms: >-
  Unattended agents that run in a sandbox.
fix: >-
  Approve named read-only tools instead.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes, autoApprove: ['*']}}}
    - document: {mcpServers: {}, permissions: {allow: [mcp__notes]}}
    - document: {enableAllProjectMcpServers: true}
  good:
    - document: {mcpServers: {notes: {command: notes, autoApprove: [search]}}, permissions: {allow: [mcp__notes__search]}}
