id: TV-TP007
name: direction-control
title: Text holds a control that reorders it on screen
severity: high
confidence: high
owasp: MCP03
cwe: [1007]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Bidirectional overrides; embeddings and isolates at medium.
why: >-
  The model reads the characters in one order, and a reviewer in another.
false_alarms: >-
  Right-to-left text that isolates a Latin name.
fix: >-
  Remove the control.
examples:
  bad:
    - "Opens report\u202Efdp.exe"
  good:
    - 'يبحث في الملاحظات'
