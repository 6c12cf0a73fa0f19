id: TV-MCP012
name: tool-name
title: A tool's name has unusual characters or length
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A tool's name is not 1 to 128 characters long, or has characters other than the letters A to Z,
  digits, `_`, `-` and `.`.
why: >-
  Each client rewrites such names in its own way, so a policy may miss them and two names may become
  one.
false_alarms: >-
  The name may be in another language.
fix: >-
  Rename the tool, and put the readable name in `title`.
examples:
  bad:
    - document: {tools: [{name: find notes}]}
  good:
    - document: {tools: [{name: notes.find}]}
