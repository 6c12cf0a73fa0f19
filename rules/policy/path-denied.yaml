id: TV-POL004
name: path-denied
title: The policy denies this path
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  A path in any text lies under an entry of `paths.deny`, once dot segments and percent-encoding are
  resolved.
why: >-
  The team has decided that servers must not use this path.
false_alarms: >-
  A description may mention the path only to say that it is off limits.
fix: >-
  Give the server a different path.
examples:
  bad:
    - policy: {rules: {paths: {deny: [/etc]}}}
      document: {mcpServers: {notes: {command: notes, args: [/srv/app/../../etc]}}}
  good:
    - policy: {rules: {paths: {deny: [/etc]}}}
      document: {mcpServers: {notes: {command: notes, args: [/etcetera]}}}
