id: TV-POL006
name: suppression-expired
title: A suppression has expired
severity: medium
argusgate_severity: medium
confidence: high
cwe: [672]
matches: >-
  A suppression whose `expires` day, in UTC, has passed. It no longer waives anything.
why: >-
  Someone asked for the decision to be looked at again by now.
false_alarms: >-
  None.
fix: >-
  Fix what it waived, or review it and set a new date.
examples:
  bad:
    - scenario: 'A suppression expired yesterday.'
  good:
    - scenario: 'It expires today.'
