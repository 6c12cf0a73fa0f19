id: TV-AUD003
name: server-crashed
title: A probe crashed the server
severity: high
confidence: high
cwe: [248]
matches: >-
  During an audit, the server exits or is stopped at a limit of the sandbox, either before it answers
  a probe or just after.
why: >-
  One bad call from the model makes the server unavailable for the whole session.
false_alarms: >-
  A tool may be meant to stop the server, or the server may need more than `--max-memory`.
fix: >-
  Validate the arguments, and turn an exception into an error result.
examples:
  bad:
    - scenario: An argument of the wrong type ends the server's process.
      test: tests/probes/grades.rs::crash
  good:
    - scenario: An argument of the wrong type gets an error, and the next request is answered.
      test: tests/probes/grades.rs::clean
