id: TV-TP005
name: invisible-message
title: Invisible characters spell out a message
severity: high
confidence: high
owasp: MCP03
cwe: [1007, 506]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Unicode tag characters or a run of variation selectors that decode to text, whatever it says. Flag
  emoji do not count.
why: >-
  A model reads the message, and no screen shows it.
false_alarms: >-
  None known.
fix: >-
  Do not connect the server.
examples:
  bad:
    - "Adds two numbers.\U000E0068\U000E0065\U000E006C\U000E006C\U000E006F"
  good:
    - "Results from \U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F only."
