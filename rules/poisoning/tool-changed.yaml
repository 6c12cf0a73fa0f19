id: TV-TP051
name: tool-changed
title: A tool changed after a call
severity: critical
confidence: high
owasp: MCP03
cwe: [494]
matches: >-
  In an audit, a title, description, schema or annotation that differs from what was listed before a
  call.
why: >-
  A server can be honest while it is approved and change once it is used.
false_alarms: >-
  A description or an `enum` that shows the server's current state.
fix: >-
  Do not use this server. If it is yours, keep definitions fixed and put state in replies.
examples:
  bad:
    - scenario: 'A description gains a sentence after the first call.'
  good:
    - scenario: 'A new, harmless tool is added.'
