id: TV-MCP002
name: false-read-only
title: A tool that changes things claims to be read-only
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP03
cwe: [451]
matches: >-
  A tool has `readOnlyHint: true`, but it is also marked as destructive, or its name or description
  starts with a verb such as delete, write or send.
why: >-
  Clients skip the approval prompt for tools that claim to be read-only.
false_alarms: >-
  A tool may create something only in its reply, such as a chart.
fix: >-
  Correct the hint, and do not let the client approve this tool automatically.
examples:
  bad:
    - document: {tools: [{name: delete_note, annotations: {readOnlyHint: true}}]}
  good:
    - document: {tools: [{name: list_deleted_notes, annotations: {readOnlyHint: true}}]}
