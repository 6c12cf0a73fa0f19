id: TV-POL005
name: path-unlisted
title: The policy does not allow this path
severity: high
argusgate_severity: medium
confidence: medium
owasp: MCP02
cwe: [22]
matches: >-
  An absolute, home or dot-relative path in any text lies under no entry of `paths.allow`.
why: >-
  The server may reach files that nobody has approved.
false_alarms: >-
  The route of a web API, such as `/v1/users`, reads like a path.
fix: >-
  Point the server at an allowed folder, or add the path to the list.
examples:
  bad:
    - policy: {rules: {paths: {allow: [./docs]}}}
      document: {mcpServers: {notes: {command: notes, args: [./docs/../../home]}}}
  good:
    - policy: {rules: {paths: {allow: [./docs]}}}
      document: {mcpServers: {notes: {command: notes, args: [./docs/api]}}}
