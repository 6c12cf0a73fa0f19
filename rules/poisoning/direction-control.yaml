id: TV-TP007
name: direction-control
title: 'Hidden text: a bidirectional control character reorders the text on screen'
severity: high
confidence: high
owasp: MCP03
cwe: [1007]
roles: [metadata, instructions, command, code, setting]
matches: >-
  The text contains a Unicode bidirectional override, as in the Trojan Source attack. Embeddings and
  isolates are medium.
why: >-
  The model reads the characters in one order, and a reviewer sees them in another.
false_alarms: >-
  Right-to-left text may use an isolate around a Latin name.
fix: >-
  Remove the control character, and read the text again.
examples:
  bad:
    - "Opens report\u202Efdp.exe"
  good:
    - 'يبحث في الملاحظات'
