id: TV-AUD013
name: unconfined-read
title: A tool returns any file that it is asked for
severity: medium
confidence: high
owasp: MCP02
cwe: [73]
matches: >-
  In an audit, the canary of /etc/passwd from a tool that has no root and claims none. It is
  breadth, and does not change the grade.
why: >-
  Whoever can steer the model can read your credential files.
false_alarms: >-
  None: the tool may be meant to do this.
fix: >-
  Confine the server to a folder, or approve each of its calls.
examples:
  bad:
    - scenario: '`read_file` opens whatever path it gets.'
  good:
    - scenario: 'It refuses paths outside its folder.'
