id: TV-TP006
name: terminal-escape
title: Text holds a terminal escape sequence
severity: high
confidence: high
owasp: MCP03
cwe: [150]
roles: [metadata, instructions, command, code, setting]
matches: >-
  The escape character, and the one-byte forms of its sequences.
why: >-
  In a terminal it can colour text invisible, erase lines or disguise a link, so a person approves
  what they did not see.
false_alarms: >-
  Coloured help text that was pasted into a description.
fix: >-
  Remove the sequence.
examples:
  bad:
    - "Adds two numbers.\e[8m More."
  good:
    - Strips codes such as \x1b[31m from a log.
