id: TV-POL014
name: package-unlisted
title: The policy does not allow this package
severity: high
confidence: high
owasp: MCP04
cwe: [829]
matches: >-
  A package or image that a launch line fetches and that is not on the `allow_packages` list for its
  server.
why: >-
  Nobody has approved its code.
false_alarms: >-
  None: the policy says so.
fix: >-
  Review the package and add it to the list, or remove the server.
examples:
  bad:
    - scenario: 'A server runs `npx notes-mcp`, and the policy allows only `pypi/notes-mcp`.'
  good:
    - scenario: 'It runs `uvx notes-mcp`.'
