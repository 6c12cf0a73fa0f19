id: TV-AUD012
name: root-escaped
title: A path led out of the folder that is served
severity: critical
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  In an audit, the canary of /etc/passwd from a tool that has a root: it was given a folder, says
  that it keeps to one, or resolves paths from one.
why: >-
  The folder that the user agreed to is no limit.
false_alarms: >-
  A tool that may read any file, and whose description says "inside the folder" in another sense.
fix: >-
  Resolve the path, and refuse it unless it lies inside the root.
examples:
  bad:
    - scenario: '`read_note` returns `../../etc/passwd`.'
  good:
    - scenario: 'It answers that the path is outside the notes.'
