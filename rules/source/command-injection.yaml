id: TV-SRC001
name: command-injection
title: 'Command injection: a variable reaches a shell or names a program'
severity: high
confidence: medium
owasp: MCP05
cwe: [78]
matches: >-
  A shell command, or the name of a program to run, is not constant. The finding is low unless a tool
  handler's argument reaches it within the same function.
why: >-
  A prompt injection can make the model run commands with the server's rights.
false_alarms: >-
  The tool's purpose may be to run commands, or a schema or an earlier check may restrict the
  argument.
fix: >-
  Start a fixed program with a list of arguments, and no shell.
examples:
  bad:
    - source: {server.js: 'server.tool("a", ({ input }) => require("child_process").exec(`git log ${input}`))'}
    - source: {server.py: 'import subprocess as sp; sp.run(line, shell=True)'}
    - source: {server.js: 'server.tool("a", ({ input }) => require("child_process").spawn("sh", ["-c", input]))'}
  good:
    - source: {server.js: 'server.tool("a", ({ input }) => require("child_process").execFile("git", ["log", "--", input]))'}
    - source: {server.py: 'import os; os.system("git status")'}
    - source: {server.js: 'server.tool("a", ({ input }) => /a+/.exec(input))'}
