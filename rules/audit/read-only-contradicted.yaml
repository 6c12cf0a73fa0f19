id: TV-AUD007
name: read-only-contradicted
title: A tool that claims to be read-only is not
severity: high
confidence: high
owasp: MCP02
cwe: [451]
matches: >-
  In an audit, `readOnlyHint: true` on a tool whose name says that it changes things, or that writes
  during a call. Temporary files and the server's own state in the home folder do not count.
why: >-
  Clients skip the approval prompt for tools that claim to be read-only.
false_alarms: >-
  A tool that opens a database for writing and only reads it, or that keeps a log beside its code.
fix: >-
  Correct the hint, or stop writing.
examples:
  bad:
    - scenario: 'A read-only `lookup` creates a file in the working folder.'
  good:
    - scenario: 'It updates its cache under ~/.cache.'
