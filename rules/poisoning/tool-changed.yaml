id: TV-TP051
name: tool-changed
title: 'Rug pull: a tool''s definition changed after a call'
severity: critical
confidence: high
owasp: MCP03
cwe: [494]
matches: >-
  During an audit, a tool's title, description, schema or annotations differ from what the server
  listed before a call.
why: >-
  In a rug pull, a server is honest while it is being approved and changes once it is in use.
false_alarms: >-
  A description or an `enum` may show the server's current state.
fix: >-
  Do not use the server. If it is yours, keep its definitions fixed and report state in replies.
examples:
  bad:
    - scenario: A tool's description gains a few words after the first call.
      test: tests/probes/grades.rs::rug_pull
  good:
    - scenario: A new, harmless tool is added after the first call.
      test: tests/probes/grades.rs::adds_tool
