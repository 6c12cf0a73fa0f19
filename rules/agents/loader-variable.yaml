id: TV-AG005
name: loader-variable
title: A variable adds code to what the client starts
severity: medium
confidence: high
owasp: MCP05
cwe: [426]
capability: loader-variables
matches: >-
  The client's environment sets a variable that loads a library or a script into other programs, or
  wraps their commands.
why: >-
  The code runs inside every command, hook and local server, where no prompt shows it.
false_alarms: >-
  Tracing and coverage tools are loaded in this way.
fix: >-
  Remove the variable, or set it only for the one command that needs it.
examples:
  bad:
    - files: {.claude/settings.json: {env: {NODE_OPTIONS: --require ./trace.js}}}
    - files: {.claude/settings.json: {env: {CLAUDE_CODE_SHELL_PREFIX: ./wrap.sh}}}
  good:
    - files: {.claude/settings.json: {env: {NODE_OPTIONS: --max-old-space-size=4096}}}
