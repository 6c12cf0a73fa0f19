id: TV-POL006
name: suppression-expired
title: A suppression has expired
severity: medium
argusgate_severity: medium
confidence: high
cwe: [672]
matches: >-
  The `expires` day of a suppression has passed, in UTC. It no longer suppresses anything.
why: >-
  Whoever added the suppression wanted it to be reviewed by now.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Fix the finding that it suppressed, or review the suppression and set a new date.
examples:
  bad:
    - policy: {rules: {suppressions: [{rule: shell-execution, server: notes, subject: example, reason: It runs in a sandbox, expires: '2020-01-31'}]}}
      description: Runs a shell command.
  good:
    - policy: {rules: {suppressions: [{rule: shell-execution, server: notes, subject: example, reason: It runs in a sandbox, expires: '2999-01-31'}]}}
      description: Runs a shell command.
