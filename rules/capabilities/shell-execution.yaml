id: TV-DC001
name: shell-execution
title: The server can run commands or code
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP05
cwe: [78]
capability: shell
roles: [metadata]
matches: >-
  A tool says that it runs shell commands, scripts, processes or arbitrary code.
why: >-
  A prompt injection can then run any command with the rights of the server's user.
false_alarms: >-
  The tool may run code only in a remote sandbox.
fix: >-
  Make the client ask before each call to the tool, or run the server in a container that has no
  access to anything valuable.
patterns:
  - keywords: [shell, bash, terminal, system command, cli command, os command, arbitrary, command line, command-line]
    regex: '\b(?:run|runs|(?:for|by|of|supports|allows) running|^running|exec|execut\w+|spawns?|starts?|launch\w*|sends?|invokes?) (?:\S+ ){0,3}?(?:(?:shell|bash|powershell|terminal|system|cli|os|command.line) (?:commands?|scripts?|process|session)|(?:shell|bash|powershell)\b|arbitrary (?:\w+ )?(?:commands?|code|scripts?))|\b(?:shell|bash|terminal) commands? to (?:run|execute)|^(?:bash|shell|terminal|shell exec\w*)$'
  - keywords: [command]
    regex: '\b(?:runs?|exec|executes?) (?:an? |the |any |given )*commands?(?:$|[.,]| (?:in|on|inside|via|over|and|with)\b)|\bcommand to (?:run|execute)\b'
  - keywords: [python, javascript, applescript, run code, execute code, executes code, subprocess, start process]
    regex: '\b(?:runs?|executes?|eval|evaluates?) (?:an? |the |any |given |custom |provided )*(?:python|javascript|applescript)\b|\b(?:run|executes?) code\b|\bspawns? (?:an? )?subprocess|^start process$'
examples:
  bad:
    - Runs a shell command and returns its output.
    - document: {tools: [{name: execute_command}]}
    - document: {tools: [{name: spawn_process, inputSchema: {properties: {cmd: {}}}}]}
  good:
    - Formats a script. It never runs shell commands.
    - Ends a running terminal session.
