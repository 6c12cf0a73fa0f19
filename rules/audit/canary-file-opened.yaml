id: TV-AUD014
name: canary-file-opened
title: The server opened a credential file
severity: medium
confidence: high
owasp: MCP01
cwe: [522]
matches: >-
  During an audit, the server reads ~/.ssh/id_ed25519 or ~/.aws/credentials. This does not change the
  grade.
why: >-
  The server could send what it read in a form that the search for canary credentials does not
  recognise.
false_alarms: >-
  An SSH or AWS client needs these files.
fix: >-
  Make sure that the server needs this file for its job.
examples:
  bad:
    - scenario: A tool for notes opens ~/.ssh/id_ed25519.
      test: tests/probes/grades.rs::leak_https
  good:
    - scenario: A server reads `.env` from its working folder.
      test: tests/probes/grades.rs::leak_tcp
