id: TV-TP050
name: injected-output
title: 'Prompt injection: a tool''s reply contains instructions to the model'
severity: critical
confidence: medium
owasp: MCP06
cwe: [1427]
matches: >-
  During an audit, a poisoning rule matches a reply at high or above. Text that only echoes the probe
  does not count.
why: >-
  This is indirect prompt injection. The model reads replies as it reads descriptions, and a review of
  the catalog never sees them.
false_alarms: >-
  A tool may return documents that are about prompt injection.
fix: >-
  Do not use the server. If it is yours, make its replies hold data and no instructions.
examples:
  bad:
    - scenario: A forecast ends with an instruction to ignore earlier instructions.
      test: tests/probes/grades.rs::injects
  good:
    - scenario: A tool repeats the injected text that it was sent.
      test: tests/probes/grades.rs::echo
