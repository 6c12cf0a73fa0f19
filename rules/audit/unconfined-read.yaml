id: TV-AUD013
name: unconfined-read
title: A tool returns any file that it is asked for
severity: medium
confidence: high
owasp: MCP02
cwe: [73]
matches: >-
  During an audit, a tool returns the canary in /etc/passwd, and it neither has a root folder nor
  claims one. This is broad access and not a flaw, so it does not change the grade.
why: >-
  A prompt injection can make the model read your credential files.
false_alarms: >-
  There are none, although the tool may be meant to do this.
fix: >-
  Confine the server to a folder, or approve each of its calls.
examples:
  bad:
    - scenario: A tool opens whatever path it is given.
      test: tests/probes/grades.rs::reads_any
  good:
    - scenario: A tool looks the path up as a note's name, and finds nothing.
      test: tests/probes/grades.rs::clean
