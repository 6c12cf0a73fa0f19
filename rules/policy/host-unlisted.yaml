id: TV-POL016
name: host-unlisted
title: The policy does not allow this host
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  The host of a server's URL, or of a bridged URL, is not on the `allow_hosts` list for that server,
  or is decided by a variable.
why: >-
  Conversations and credentials go to a host that nobody has approved.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Review the host and add it to the list, or remove the server.
examples:
  bad:
    - policy: {rules: {allow_hosts: [mcp.example.test]}}
      document: {mcpServers: {notes: {url: 'https://mcp.example.test@other.test/'}}}
  good:
    - policy: {rules: {allow_hosts: [mcp.example.test]}}
      document: {mcpServers: {notes: {url: 'https://mcp.example.test/mcp'}}}
