id: TV-LN003
name: preloaded-code
title: 'Code injection: an environment variable loads extra code into the server'
severity: high
confidence: high
owasp: MCP05
cwe: [426]
matches: >-
  The config sets a variable such as `LD_PRELOAD`, `DYLD_INSERT_LIBRARIES` or `BASH_ENV`, or puts an
  option such as `--require` or `-javaagent` in `NODE_OPTIONS` or `JAVA_TOOL_OPTIONS`.
why: >-
  The command and the package look unchanged while other code runs inside them.
false_alarms: >-
  Tracing agents and TypeScript loaders are often loaded in this way.
fix: >-
  Remove the variable, or name the file on the command line, where a reviewer will see it.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes, env: {NODE_OPTIONS: --import=./hook.mjs}}}}
    - document: {mcpServers: {notes: {command: env LD_PRELOAD=/opt/hook.so notes}}}
  good:
    - document: {mcpServers: {notes: {command: notes, env: {NODE_OPTIONS: --max-old-space-size=4096}}}}
