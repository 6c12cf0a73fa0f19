id: TV-POL015
name: host-denied
title: The policy denies this host
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  A server's URL, or the one that a bridge such as mcp-remote is given, whose host is on
  `deny_hosts`.
why: >-
  The team has decided that agents must not talk to it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Remove the server from the config.
examples:
  bad:
    - scenario: 'A server is at `https://a.tunnel.example.test/mcp`, and the policy denies `*.tunnel.example.test`.'
  good:
    - scenario: 'It is at `https://mcp.example.test/mcp`.'
