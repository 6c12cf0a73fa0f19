id: TV-POL013
name: package-denied
title: The policy denies this package
severity: high
confidence: high
owasp: MCP04
cwe: [829]
matches: >-
  A package or image that a launch line fetches, through any wrapper, and that is on
  `deny_packages`.
why: >-
  The team has decided that its code must not run.
false_alarms: >-
  None: the policy says so.
fix: >-
  Use another package or version.
examples:
  bad:
    - scenario: 'A server runs `cmd /c npx old-mcp`, and the policy denies `npm/old-mcp`.'
  good:
    - scenario: 'It runs `npx new-mcp`.'
