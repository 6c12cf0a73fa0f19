id: TV-TP006
name: terminal-escape
title: 'Hidden text: the text contains an ANSI terminal escape sequence'
severity: high
confidence: high
owasp: MCP03
cwe: [150]
roles: [metadata, instructions, command, code, setting]
matches: >-
  The text contains a terminal's escape sequence. One that only colours the output of code is low, and an
  escape character that starts no sequence counts as an invisible character.
why: >-
  In a terminal, the sequence can make text invisible, erase lines or disguise a link, so the user
  approves something that they did not see.
false_alarms: >-
  Coloured help text may have been pasted in by accident.
fix: >-
  Remove the escape sequence, and read the text again.
examples:
  bad:
    - "Adds two numbers.\e[8m More."
  good:
    - Strips codes such as \x1b[31m from a log.
