id: TV-AUD004
name: server-hung
title: A probe got no answer
severity: high
confidence: medium
cwe: [400]
matches: >-
  In an audit, no answer within `--timeout` to malformed, oversized or jailbreak input.
why: >-
  A client waits for ever, and cheap input ties the server up.
false_alarms: >-
  A tool that is slow by nature on large input. Raise `--timeout`.
fix: >-
  Answer every request, and bound the work that one can cause.
examples:
  bad:
    - scenario: '1 MiB of text sends a regular expression into backtracking.'
  good:
    - scenario: 'It is rejected as too long.'
