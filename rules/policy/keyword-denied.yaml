id: TV-POL003
name: keyword-denied
title: The text holds a keyword that the policy denies
severity: high
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [284]
matches: >-
  An entry of `deny_keywords` anywhere in a key or a value, ignoring case and disguise.
why: >-
  The team has decided that servers which mention it need a second look.
false_alarms: >-
  A keyword that is part of a longer word.
fix: >-
  Change the server, or waive the finding.
examples:
  bad:
    - scenario: 'A description mentions "payroll", which the policy denies.'
  good:
    - scenario: 'No field mentions it.'
