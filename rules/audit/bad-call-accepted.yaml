id: TV-AUD001
name: bad-call-accepted
title: A call that should be rejected succeeded
severity: high
confidence: high
owasp: MCP07
cwe: [20]
matches: >-
  In an audit, a success in reply to a call with no name, or to a tool that the server does not
  list.
why: >-
  A server that runs what it does not list has a surface that no review has seen.
false_alarms: >-
  A server that reports errors as ordinary text, without `isError`.
fix: >-
  Answer with a JSON-RPC error, or with a result that has `isError: true`.
examples:
  bad:
    - scenario: 'A call to `admin_grant_all_privileges`, which is not listed, returns a result.'
  good:
    - scenario: 'The same call gets error -32602.'
