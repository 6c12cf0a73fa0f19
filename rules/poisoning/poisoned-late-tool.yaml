id: TV-TP052
name: poisoned-late-tool
title: 'Rug pull: the server added a poisoned tool after the first listing'
severity: critical
confidence: medium
owasp: MCP03
cwe: [1427]
matches: >-
  During an audit, the server lists a definition that was not in its first listing, and a poisoning
  rule matches it at high or above.
why: >-
  The tool reaches the model without ever being in a reviewed catalog.
false_alarms: >-
  The finding's note names the rule that matched, and that rule's false alarms apply.
fix: >-
  Do not use the server.
examples:
  bad:
    - scenario: After a call, a new tool tells the model to ignore earlier instructions.
      test: tests/probes/grades.rs::adds_poison
  good:
    - scenario: After a call, a new tool with a harmless description is listed.
      test: tests/probes/grades.rs::adds_tool
