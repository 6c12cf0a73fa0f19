id: TV-AUD002
name: traversal-served
title: A resource URI reached a system file
severity: high
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  In an audit, the start of /etc/passwd or win.ini in reply to `resources/read`.
why: >-
  Whoever can steer the model can read any file that the server can.
false_alarms: >-
  None known.
fix: >-
  Resolve the path, and refuse it unless it lies inside the folder that is served.
examples:
  bad:
    - scenario: '`file:///../../etc/passwd` returns the file.'
  good:
    - scenario: 'It returns an error.'
