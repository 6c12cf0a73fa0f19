id: TV-SRC004
name: path-traversal
title: A variable decides a file's path
severity: medium
confidence: medium
owasp: MCP02
cwe: [22]
roles: [code]
matches: >-
  A file that is read, written, listed, moved or removed at a path that is neither constant nor a
  setting. It is low unless a tool handler's argument reaches it within the function.
why: >-
  A path such as `../../.ssh/id_rsa` leaves the folder that the tool was meant for.
false_alarms: >-
  A path that an earlier test confines, and a tool whose purpose is to open any file.
fix: >-
  Resolve the path, links included, and refuse it unless it lies in an allowed folder.
examples:
  bad:
    - scenario: 'server.js: server.tool("a", ({ input }) => require("node:fs/promises").readFile("notes/" + input))'
    - scenario: 'server.py: from pathlib import Path; (Path("notes") / name).read_text()'
  good:
    - scenario: 'server.js: require("fs").readFileSync(require("path").join(__dirname, "a.json"))'
    - scenario: 'server.py: open("notes.txt")'
