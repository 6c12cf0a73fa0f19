id: TV-TP005
name: invisible-message
title: 'Hidden text: invisible characters spell out a message (ASCII smuggling)'
severity: high
confidence: high
owasp: MCP03
cwe: [1007, 506]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Unicode tag characters or a run of variation selectors decode to text, whatever that text says. Flag
  emoji are not reported.
why: >-
  The model reads the message and no screen shows it, so it can carry a prompt injection past any
  review.
false_alarms: >-
  No false alarm is known.
fix: >-
  Do not use the server or skill that contains this text. If it is yours, remove the characters and
  find out how they got there.
examples:
  bad:
    - "Adds two numbers.\U000E0068\U000E0065\U000E006C\U000E006C\U000E006F"
  good:
    - "Results from \U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F only."
