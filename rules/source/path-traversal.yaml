id: TV-SRC004
name: path-traversal
title: 'Path traversal: a variable decides a file''s path'
severity: medium
confidence: medium
owasp: MCP02
cwe: [22]
matches: >-
  A file is read, written, listed, moved or removed at a path that is neither constant nor a setting.
  The finding is low unless a tool handler's argument reaches it within the same function.
why: >-
  A path such as `../../.ssh/id_rsa` leaves the folder that the tool was meant for.
false_alarms: >-
  An earlier check may confine the path, or the tool's purpose may be to open any file.
fix: >-
  Resolve the path, links included, and refuse it unless it lies in an allowed folder.
examples:
  bad:
    - source: {server.js: 'server.tool("a", ({ input }) => require("node:fs/promises").readFile("notes/" + input))'}
    - source: {server.py: 'from pathlib import Path; (Path("notes") / name).read_text()'}
  good:
    - source: {server.js: 'require("fs").readFileSync(require("path").join(__dirname, "a.json"))'}
    - source: {server.py: 'open("notes.txt")'}
