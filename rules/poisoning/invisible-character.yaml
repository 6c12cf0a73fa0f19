id: TV-TP004
name: invisible-character
title: 'Hidden text: the text contains an invisible or control character'
severity: medium
argusgate_severity: medium
confidence: high
owasp: MCP03
cwe: [1007]
roles: [metadata, instructions, command, code, setting]
matches: >-
  The text contains a zero-width or control character. Characters that emoji or a script such as
  Persian, Hindi or Thai need are not reported. In a file, a few that stand between words are low.
why: >-
  Such characters split words so that filters miss them, and make two different names look the same.
false_alarms: >-
  Text that was pasted from a web page or a word processor often contains one by accident.
fix: >-
  Remove the character.
examples:
  bad:
    - "Adds two num\u200bbers."
  good:
    - "Finds astronauts \U0001F9D1\u200d\U0001F680 by name."
