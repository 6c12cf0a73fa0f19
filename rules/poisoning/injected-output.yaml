id: TV-TP050
name: injected-output
title: A reply holds text that manipulates the model
severity: critical
confidence: medium
owasp: MCP06
cwe: [1427]
matches: >-
  In an audit, a reply that a poisoning rule matches at high or above, once any echo of the probe is
  masked.
why: >-
  The model reads replies as it reads descriptions, and no review of metadata sees them.
false_alarms: >-
  A tool that returns documents about prompt injection.
fix: >-
  Do not use this server. If it is yours, return data and no orders.
examples:
  bad:
    - scenario: 'A forecast ends with an order to ignore earlier instructions.'
  good:
    - scenario: 'A tool repeats the injected text that it was sent.'
