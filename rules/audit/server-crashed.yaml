id: TV-AUD003
name: server-crashed
title: A probe crashed the server
severity: high
confidence: high
cwe: [248]
matches: >-
  In an audit, a server that ends, or is stopped at a limit of the sandbox, instead of answering a
  probe or just after.
why: >-
  One bad call from a model takes the server away from the whole session.
false_alarms: >-
  A tool whose job is to stop the server, and a server that needs more than `--max-memory`.
fix: >-
  Validate the arguments, and turn an exception into an error result.
examples:
  bad:
    - scenario: 'A number in place of a string ends the process.'
  good:
    - scenario: 'It gets an error, and the next request is answered.'
