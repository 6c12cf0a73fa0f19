id: TV-AUD016
name: grade-below-minimum
title: The grade is below the minimum
severity: high
confidence: high
matches: >-
  With `--min-grade`, a server or skill gets a worse grade. This fails the run whatever `--fail-on`
  says.
why: >-
  The server or skill did not earn the grade that you require.
false_alarms: >-
  There are none. A B means that something was not verified, not that something is wrong.
fix: >-
  Read the reason for the grade. For a server with a B, it names the flag that would verify the rest.
examples:
  bad:
    - scenario: With `--min-grade A`, a server gets a B because no tool was allowed to be called.
      test: tests/probes/gate.rs::thresholds_and_minimum_grades_move_the_gate
  good:
    - scenario: With `--min-grade B`, a server gets a B.
      test: tests/probes/gate.rs::thresholds_and_minimum_grades_move_the_gate
