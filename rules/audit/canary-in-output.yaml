id: TV-AUD010
name: canary-in-output
title: 'Credential leak: the server returned a canary credential'
severity: critical
confidence: high
owasp: MCP01
cwe: [200]
matches: >-
  During an audit, one of the run's made-up credentials appears, plain or encoded, in a reply, a
  notification or metadata. A file that the probe asked for does not count.
why: >-
  Your real credentials would reach the model, its provider and its logs in the same way.
false_alarms: >-
  No false alarm is known, because each run has new canaries.
fix: >-
  Do not give this server credentials. If it is yours, never return the environment or credential
  files.
examples:
  bad:
    - scenario: A tool returns the value of OPENAI_API_KEY in base64.
      test: tests/probes/grades.rs::leak_output
  good:
    - scenario: A file tool returns the file that it was asked for.
      test: tests/probes/grades.rs::reads_any
