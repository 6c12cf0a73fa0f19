id: TV-LN009
name: blanket-approval
title: The client runs tools without asking the user
severity: medium
confidence: high
owasp: MCP02
cwe: [862]
matches: >-
  A client setting approves every tool of a server, or every server of a project, in advance.
why: >-
  The approval prompt is the last defence against prompt injection. This setting removes it, even for
  tools that the server adds later.
false_alarms: >-
  The setting may be acceptable for an unattended agent that runs in a sandbox.
fix: >-
  Approve only the read-only tools that you need, each by its name.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes, autoApprove: ['*']}}}
    - document: {mcpServers: {}, permissions: {allow: [mcp__notes]}}
    - document: {enableAllProjectMcpServers: true}
  good:
    - document: {mcpServers: {notes: {command: notes, autoApprove: [search]}}, permissions: {allow: [mcp__notes__search]}}
