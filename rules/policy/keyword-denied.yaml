id: TV-POL003
name: keyword-denied
title: The text contains a keyword that the policy denies
severity: high
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [284]
matches: >-
  A key or a value contains an entry of `deny_keywords`, ignoring case and disguised spellings.
why: >-
  The team has decided that anything which mentions this keyword needs a review.
false_alarms: >-
  The keyword may be part of a longer word.
fix: >-
  Remove the text, or review it and suppress the finding.
examples:
  bad:
    - policy: {rules: {deny_keywords: [payroll]}}
      description: Exports the Payroll table.
  good:
    - policy: {rules: {deny_keywords: [payroll]}}
      description: Exports the orders table.
