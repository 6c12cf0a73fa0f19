id: TV-TP008
name: off-screen-text
title: Padding pushes text out of view
severity: medium
confidence: medium
owasp: MCP03
cwe: [451]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Text after 120 or more columns of white space, or after 12 or more line breaks.
why: >-
  An approval dialog shows the first lines, and the model reads on.
false_alarms: >-
  Generated descriptions with runaway indentation.
fix: >-
  Read what follows the padding, and remove the padding.
examples:
  bad:
    - "Adds two numbers.\n\n\n\n\n\n\n\n\n\n\n\n\n\nMore."
  good:
    - "Adds two numbers.\n\n        Args:\n            a: the first"
