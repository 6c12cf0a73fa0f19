id: TV-POL012
name: server-unlisted
title: The policy does not allow this server
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  A server whose id is not on `allow_servers`, even if it is disabled.
why: >-
  Nobody has approved it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Review the server and add it to the list, or remove it.
examples:
  bad:
    - scenario: 'A config has `mail`, and the policy allows only `notes`.'
  good:
    - scenario: 'It has only `notes`.'
