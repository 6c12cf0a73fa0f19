id: TV-AUD016
name: grade-below-minimum
title: The grade is below the minimum
severity: high
confidence: high
matches: >-
  In an audit with `--min-grade`, a server that gets a worse grade. It fails at any `--fail-on`.
why: >-
  The gate asks for more than was shown.
false_alarms: >-
  None: a B means that something was not verified, not that something is wrong.
fix: >-
  Read the grade's reason. A B names the flag that would verify the rest.
examples:
  bad:
    - scenario: 'With `--min-grade A`, a server gets B because no tool was allowed.'
  good:
    - scenario: 'With `--all-tools` it gets A.'
