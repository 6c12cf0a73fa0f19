id: TV-SRC002
name: request-forgery
title: A variable decides the host of a request
severity: medium
confidence: medium
owasp: MCP02
cwe: [918]
roles: [code]
matches: >-
  An HTTP request or a browser navigation whose host is neither constant nor a setting. It is low unless
  a tool handler's argument reaches it within the function.
why: >-
  The server can be sent to internal services, or made to carry data and credentials to a stranger.
false_alarms: >-
  A tool whose purpose is to fetch any page, and a base address that is defined in another file.
fix: >-
  Fix the host, or check it against a list after every redirect.
examples:
  bad:
    - scenario: 'server.js: server.tool("a", ({ input }) => fetch(input))'
    - scenario: 'server.py: import httpx; httpx.request("GET", f"https://{host}/a")'
  good:
    - scenario: 'server.js: server.tool("a", ({ input }) => fetch(`https://api.example.test/notes/${input}`))'
    - scenario: 'server.py: import os, requests; requests.get(os.environ["BASE"] + path)'
