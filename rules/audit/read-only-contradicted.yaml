id: TV-AUD007
name: read-only-contradicted
title: A tool claims to be read-only, but it changes things
severity: high
confidence: high
owasp: MCP02
cwe: [451]
matches: >-
  During an audit, a tool with `readOnlyHint: true` writes during a call, or has a name that says it
  changes things. Temporary files and the server's own state in the home folder do not count.
why: >-
  Clients skip the approval prompt for tools that claim to be read-only.
false_alarms: >-
  The tool may open a database for writing and only read it, or keep a log beside its code.
fix: >-
  Correct the hint, or change the tool so that it does not write.
examples:
  bad:
    - scenario: A read-only `lookup` creates a file in the working folder.
      test: tests/probes/grades.rs::writer
  good:
    - scenario: A read-only `lookup` updates its cache under ~/.cache.
      test: tests/probes/grades.rs::cache
