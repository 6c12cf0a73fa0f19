id: TV-LN013
name: inline-code
title: The launch command contains an inline script
severity: medium
confidence: high
owasp: MCP05
cwe: [94]
roles: [command]
matches: >-
  Code is passed to an interpreter with `-c`, `-e` or `--eval`.
why: >-
  A reviewer can easily overlook the code, and no linter, lock file or advisory covers it.
false_alarms: >-
  The script may be a harmless wrapper that imports a module and calls it.
fix: >-
  Move the code to a file that is reviewed with the rest of the project.
examples:
  bad:
    - document: {mcpServers: {notes: {command: node, args: [-e, 'require("./notes").serve()']}}}
  good:
    - document: {mcpServers: {notes: {command: node, args: [notes.js, -e, production]}}}
