id: TV-SRC001
name: command-injection
title: A variable reaches a shell or names a program
severity: high
confidence: medium
owasp: MCP05
cwe: [78]
roles: [code]
matches: >-
  A shell command, or the name of a program to run, that is not constant. It is low unless a tool
  handler's argument reaches it within the function.
why: >-
  Whoever can steer the model can then run commands with the server's rights.
false_alarms: >-
  A tool whose purpose is to run commands, and an argument that a schema or an earlier test restricts.
fix: >-
  Start a fixed program with a list of arguments, and no shell.
examples:
  bad:
    - scenario: 'server.js: server.tool("a", ({ input }) => require("child_process").exec(`git log ${input}`))'
    - scenario: 'server.py: import subprocess as sp; sp.run(line, shell=True)'
    - scenario: 'server.js: server.tool("a", ({ input }) => require("child_process").spawn("sh", ["-c", input]))'
  good:
    - scenario: 'server.js: server.tool("a", ({ input }) => require("child_process").execFile("git", ["log", "--", input]))'
    - scenario: 'server.py: import os; os.system("git status")'
    - scenario: 'server.js: server.tool("a", ({ input }) => /a+/.exec(input))'
