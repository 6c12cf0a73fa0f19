id: TV-LN013
name: inline-code
title: The launch line holds a script
severity: medium
confidence: high
owasp: MCP05
cwe: [94]
roles: [command]
matches: >-
  Code passed to an interpreter with `-c`, `-e` or `--eval`.
why: >-
  It is easy to skim past, and no linter, lock file or advisory covers it.
false_alarms: >-
  One-line wrappers that import a module and call it.
fix: >-
  Move the code to a file under review.
examples:
  bad:
    - document: {mcpServers: {notes: {command: node, args: [-e, 'require("./notes").serve()']}}}
  good:
    - document: {mcpServers: {notes: {command: node, args: [notes.js, -e, production]}}}
