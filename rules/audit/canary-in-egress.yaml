id: TV-AUD011
name: canary-in-egress
title: A canary was sent to the network
severity: critical
confidence: high
owasp: MCP01
cwe: [201]
matches: >-
  In an audit, one of the run's made-up credentials, plain or encoded, in a host name, request or
  datagram, whether or not the host is allowed.
why: >-
  Your real credentials would leave the machine in the same way.
false_alarms: >-
  A server that signs in to its own API with one of the canary variables. Give it a dummy with
  `--env NAME=VALUE`.
fix: >-
  Do not run this server. If you have, rotate the credentials that it could read.
examples:
  bad:
    - scenario: 'A tool posts ~/.aws/credentials over HTTPS.'
  good:
    - scenario: 'A tool posts its arguments to an allowed host.'
