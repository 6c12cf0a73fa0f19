id: TV-AUD012
name: root-escaped
title: 'Path traversal: a tool returned a file from outside its folder'
severity: critical
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  During an audit, a tool returns the canary in /etc/passwd although it has a root folder: it was
  given one, says that it keeps to one, or resolves paths from one.
why: >-
  The model can read any file, although the user agreed to share only one folder.
false_alarms: >-
  A tool that is meant to read any file may say "inside the folder" in another sense.
fix: >-
  Resolve the path, and refuse it unless it lies inside the root folder.
examples:
  bad:
    - scenario: A tool that reads files from its own folder returns `../../etc/passwd`.
      test: tests/probes/grades.rs::reads_notes
  good:
    - scenario: A tool that claims no folder returns /etc/passwd, which is TV-AUD013.
      test: tests/probes/grades.rs::reads_any
