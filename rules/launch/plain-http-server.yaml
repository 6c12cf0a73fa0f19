id: TV-LN007
name: plain-http-server
title: The server is reached over unencrypted HTTP
severity: high
confidence: high
owasp: MCP07
cwe: [319]
matches: >-
  A server or a bridge has an `http://` or `ws://` address. The finding is medium if the host is on a
  private network or is named by a variable. Addresses on the same machine are not reported.
why: >-
  Anyone on the network path can read credentials and conversations, and can rewrite the server's
  tools.
false_alarms: >-
  The host may be reachable only through an encrypted tunnel.
fix: >-
  Change the address to `https://`.
examples:
  bad:
    - document: {mcpServers: {notes: {url: 'http://notes.example.test/mcp'}}}
  good:
    - document: {mcpServers: {notes: {url: 'http://localhost:3000/mcp'}}}
