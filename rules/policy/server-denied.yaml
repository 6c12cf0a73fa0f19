id: TV-POL011
name: server-denied
title: The policy denies this server
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  A server whose id is on `deny_servers`, even if it is disabled.
why: >-
  The team has decided against it.
false_alarms: >-
  None. An id is only a label, so deny the package or the host as well.
fix: >-
  Remove the server from the config.
examples:
  bad:
    - scenario: 'A config has `scratch-db`, and the policy denies `scratch-*`.'
  good:
    - scenario: 'It has only `notes`.'
