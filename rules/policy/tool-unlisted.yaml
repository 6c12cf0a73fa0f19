id: TV-POL002
name: tool-unlisted
title: The policy does not allow this tool
severity: high
argusgate_severity: medium
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A tool whose name is not on the `allow_tools` list that applies to its server.
why: >-
  Nobody has approved it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Review the tool and add it to the list, or remove it.
examples:
  bad:
    - scenario: 'A server lists `export_notes`, and the policy allows only `search_*`.'
  good:
    - scenario: 'The server lists only `search_notes`.'
