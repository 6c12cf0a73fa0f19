id: TV-MCP012
name: tool-name
title: A tool's name has unusual characters or length
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A name that is not 1 to 128 of the letters A to Z, digits, `_`, `-` and `.`.
why: >-
  Clients rewrite such names, each in its own way, so a policy may miss them and two may become one.
false_alarms: >-
  Names in another language.
fix: >-
  Rename the tool, and put the readable name in `title`.
examples:
  bad:
    - document: {tools: [{name: find notes}]}
  good:
    - document: {tools: [{name: notes.find}]}
