id: TV-SRC007
name: permission-breadth
title: The code takes or grants broad access
severity: medium
confidence: medium
owasp: MCP02
cwe: [250, 732, 942]
roles: [code]
matches: >-
  Listening on every interface, allowing any web origin, `sudo`, making a file writable by all, listing
  the root folder, or writing out the whole environment.
why: >-
  Each widens who can reach the server, or what a mistake in it can reach.
false_alarms: >-
  A server that is meant to run in a container behind a gateway that authenticates.
fix: >-
  Listen on 127.0.0.1, name the origins, and take only the rights that a tool needs.
examples:
  bad:
    - scenario: 'server.js: app.listen(3000, "0.0.0.0")'
    - scenario: 'server.js: reply.setHeader("Access-Control-Allow-Origin", "*")'
    - scenario: 'server.py: app.add_middleware(Cors, allow_origins=["*"])'
    - scenario: 'server.py: import os; os.chmod("a", 0o777)'
    - scenario: 'server.py: import subprocess; subprocess.run(["sudo", "ls"])'
    - scenario: 'server.js: JSON.stringify(process.env)'
    - scenario: 'server.py: import os; os.walk("/")'
  good:
    - scenario: 'server.js: app.listen(3000, "127.0.0.1")'
    - scenario: 'server.py: import os; os.chmod("a", 0o600)'
    - scenario: 'server.js: JSON.stringify(process.env.MODE)'
