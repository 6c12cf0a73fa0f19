id: TV-POL015
name: host-denied
title: The policy denies this host
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  The host of a server's URL, or of the URL that a bridge such as mcp-remote is given, is on
  `deny_hosts`.
why: >-
  The team has decided that agents must not connect to this host.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Remove the server from the config.
examples:
  bad:
    - policy: {rules: {deny_hosts: ['*.tunnel.example.test']}}
      document: {mcpServers: {notes: {url: 'https://a.tunnel.example.test/mcp'}}}
  good:
    - policy: {rules: {deny_hosts: ['*.tunnel.example.test']}}
      document: {mcpServers: {notes: {url: 'https://mcp.example.test/mcp'}}}
