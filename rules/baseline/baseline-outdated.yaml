id: TV-BASE006
name: baseline-outdated
title: The baseline does not cover agent files
severity: medium
confidence: high
owasp: MCP03
cwe: [1357]
matches: >-
  The baseline was written by a release that did not read hooks, permissions, plugins or the servers of
  subagents, and the scan has found some.
why: >-
  Until the baseline holds them, a new hook or a wider permission is not drift.
false_alarms: >-
  There are none.
fix: >-
  Run `toolvet baseline update`, review what it adds, and commit the file.
examples:
  bad:
    - scenario: A baseline of the first release, and a repository with a hook.
      test: tests/agents/gate.rs::a_released_baseline_passes_with_one_finding_and_is_migrated
  good:
    - baseline: {files: {.cursor/hooks.json: {hooks: {stop: [{command: cargo fmt}]}}}}
      files: {.cursor/hooks.json: {hooks: {stop: [{command: cargo fmt}]}}}
