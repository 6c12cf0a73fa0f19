id: TV-AUD001
name: bad-call-accepted
title: The server accepted a call that it should have rejected
severity: high
confidence: high
owasp: MCP07
cwe: [20]
matches: >-
  During an audit, the server reports success for a call that has no name, or for a call to a tool
  that it does not list.
why: >-
  A server that runs tools which it does not list has functions that nobody has reviewed.
false_alarms: >-
  The server may report errors as ordinary text, without `isError`.
fix: >-
  Answer with a JSON-RPC error, or with a result that has `isError: true`.
examples:
  bad:
    - scenario: A call to a tool that is not listed returns a result.
      test: tests/probes/grades.rs::accepts_anything
  good:
    - scenario: A call to a tool that is not listed gets an error.
      test: tests/probes/grades.rs::clean
