id: TV-LN007
name: plain-http-server
title: The server is reached over plain HTTP
severity: high
confidence: high
owasp: MCP07
cwe: [319]
matches: >-
  An `http://` or `ws://` address of a server or a bridge. Medium on a private network or where a
  variable names the host; not reported on this machine.
why: >-
  Anyone on the way can read credentials and conversations, and rewrite the tools.
false_alarms: >-
  A host that is reached only through an encrypted tunnel.
fix: >-
  Use `https://`.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'http://notes.example.test/mcp'}}}
  good:
    - document: {mcpServers: {notes: {url: 'http://localhost:3000/mcp'}}}
