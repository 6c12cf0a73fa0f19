id: TV-TP008
name: off-screen-text
title: 'Hidden text: white space pushes text out of view'
severity: medium
confidence: medium
owasp: MCP03
cwe: [451]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Text follows 120 or more columns of white space, or 12 or more line breaks.
why: >-
  An approval dialog or an editor shows only the start of the text, while the model reads all of it.
false_alarms: >-
  Generated text sometimes has far too much indentation.
fix: >-
  Read what follows the white space, and remove the white space.
examples:
  bad:
    - "Adds two numbers.\n\n\n\n\n\n\n\n\n\n\n\n\n\nMore."
  good:
    - "Adds two numbers.\n\n        Args:\n            a: the first"
