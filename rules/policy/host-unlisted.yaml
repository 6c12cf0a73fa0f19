id: TV-POL016
name: host-unlisted
title: The policy does not allow this host
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  A server's URL, or a bridged one, whose host is not on the `allow_hosts` list for its server or is
  left to a variable.
why: >-
  Conversations and credentials go to a host that nobody has approved.
false_alarms: >-
  None: the policy says so.
fix: >-
  Review the host and add it to the list, or remove the server.
examples:
  bad:
    - scenario: 'A server is at `https://mcp.example.test@other.test/`, and the policy allows `mcp.example.test`.'
  good:
    - scenario: 'It is at `https://mcp.example.test/mcp`.'
