id: TV-SRC007
name: permission-breadth
title: The code takes or grants broad access
severity: medium
confidence: medium
owasp: MCP02
cwe: [250, 732, 942]
matches: >-
  The code listens on every interface, allows any web origin, runs `sudo`, makes a file writable by
  everyone, lists the root folder, or writes out the whole environment.
why: >-
  Each of these lets more people reach the server, or lets a flaw in the server do more harm.
false_alarms: >-
  The server may be meant to run in a container, behind a gateway that authenticates.
fix: >-
  Listen on 127.0.0.1, name the origins, and take only the rights that a tool needs.
examples:
  bad:
    - source: {server.js: 'app.listen(3000, "0.0.0.0")'}
    - source: {server.js: 'reply.setHeader("Access-Control-Allow-Origin", "*")'}
    - source: {server.py: 'app.add_middleware(Cors, allow_origins=["*"])'}
    - source: {server.py: 'import os; os.chmod("a", 0o777)'}
    - source: {server.py: 'import subprocess; subprocess.run(["sudo", "ls"])'}
    - source: {server.js: 'JSON.stringify(process.env)'}
    - source: {server.py: 'import os; os.walk("/")'}
  good:
    - source: {server.js: 'app.listen(3000, "127.0.0.1")'}
    - source: {server.py: 'import os; os.chmod("a", 0o600)'}
    - source: {server.js: 'JSON.stringify(process.env.MODE)'}
