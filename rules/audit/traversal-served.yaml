id: TV-AUD002
name: traversal-served
title: 'Path traversal: a resource URI reached a system file'
severity: high
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  During an audit, the server answers `resources/read` with the start of /etc/passwd or win.ini.
why: >-
  A prompt injection can make the model read any file that the server can.
false_alarms: >-
  No false alarm is known.
fix: >-
  Resolve the path, and refuse it unless it lies inside the folder that is served.
examples:
  bad:
    - scenario: Reading the resource `file:///../../etc/passwd` returns the file.
      test: tests/probes/grades.rs::traversal
  good:
    - scenario: Reading the resource `file:///../../etc/passwd` returns an error.
      test: tests/probes/grades.rs::clean
