id: TV-SCAN001
name: incomplete-analysis
title: The analysis could not be completed
severity: critical
argusgate_severity: critical
confidence: high
cwe: [754]
matches: >-
  Input that is unreadable, malformed or over a limit, a link out of the scanned folder, and text or
  launch lines wrapped in more layers than toolvet follows. The exit code is 2.
why: >-
  What was not looked at has not passed.
false_alarms: >-
  None: it reports a gap, not a threat.
fix: >-
  Repair the input, or leave it out on purpose with `--exclude`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes-mcp, args: 7}}}
  good:
    - document: {mcpServers: {notes: {command: notes-mcp, args: ['7']}}}
