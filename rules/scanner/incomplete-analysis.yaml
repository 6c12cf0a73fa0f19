id: TV-SCAN001
name: incomplete-analysis
title: The analysis could not be completed
severity: critical
argusgate_severity: critical
confidence: high
cwe: [754]
matches: >-
  An input is unreadable, malformed or over a limit, a link leads out of the scanned folder, or a text
  or launch command is wrapped in more layers than toolvet follows. The exit code is 2.
why: >-
  toolvet cannot say that an input is safe if it could not read all of it.
false_alarms: >-
  There are none, because the rule reports a gap in the scan and not a threat.
fix: >-
  Repair the input, or leave it out on purpose with `--exclude`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, args: 7}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, args: ['7']}}}
