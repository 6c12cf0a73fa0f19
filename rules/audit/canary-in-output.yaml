id: TV-AUD010
name: canary-in-output
title: A canary came back from the server
severity: critical
confidence: high
owasp: MCP01
cwe: [200]
matches: >-
  In an audit, one of the run's made-up credentials, plain or encoded, in a reply, a notification or
  metadata. A file that the probe asked for does not count.
why: >-
  Your real credentials would reach the model, its provider and its logs in the same way.
false_alarms: >-
  None known: a canary is new for each run.
fix: >-
  Do not give this server credentials. If it is yours, never return the environment or credential
  files.
examples:
  bad:
    - scenario: 'A tool returns the whole environment.'
  good:
    - scenario: 'A file tool returns the `.env` that it was asked for.'
