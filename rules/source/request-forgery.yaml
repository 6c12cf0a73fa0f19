id: TV-SRC002
name: request-forgery
title: 'Server-side request forgery (SSRF): a variable decides the host of a request'
severity: medium
confidence: medium
owasp: MCP02
cwe: [918]
matches: >-
  An HTTP request or a browser navigation goes to a host that is neither constant nor a setting. The
  finding is low unless a tool handler's argument reaches it within the same function.
why: >-
  An attacker can make the server reach internal services, or send data and credentials to a host of
  their own.
false_alarms: >-
  The tool's purpose may be to fetch any page, or the base address may be defined in another file.
fix: >-
  Use a fixed host, or check the host against an allow list after every redirect.
examples:
  bad:
    - source: {server.js: 'server.tool("a", ({ input }) => fetch(input))'}
    - source: {server.py: 'import httpx; httpx.request("GET", f"https://{host}/a")'}
  good:
    - source: {server.js: 'server.tool("a", ({ input }) => fetch(`https://api.example.test/notes/${input}`))'}
    - source: {server.py: 'import os, requests; requests.get(os.environ["BASE"] + path)'}
