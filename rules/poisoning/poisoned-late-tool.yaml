id: TV-TP052
name: poisoned-late-tool
title: A tool that was listed later manipulates the model
severity: critical
confidence: medium
owasp: MCP03
cwe: [1427]
matches: >-
  In an audit, a definition that is not in the first listing, and that a poisoning rule matches at
  high or above.
why: >-
  It reaches the model without ever being in a reviewed catalog.
false_alarms: >-
  Those of the rule that the finding's note names.
fix: >-
  Do not use this server.
examples:
  bad:
    - scenario: 'After a call, a new tool tells the model to ignore earlier instructions.'
  good:
    - scenario: 'After a call, a new tool exports notes.'
