id: TV-POL001
name: tool-denied
title: The policy denies this tool
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A tool whose name is on a `deny_tools` list, ignoring case, padding and look-alike letters.
why: >-
  The team has decided that agents must not have it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Remove the tool from the server, or stop using the server.
examples:
  bad:
    - scenario: 'A server lists `delete_repo`, and the policy denies `delete_*`.'
  good:
    - scenario: 'The server lists only `get_repo`.'
