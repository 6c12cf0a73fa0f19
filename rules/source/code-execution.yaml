id: TV-SRC003
name: code-execution
title: 'Code injection: a variable is run as code'
severity: high
confidence: medium
owasp: MCP05
cwe: [94, 95]
matches: >-
  A value that is not constant is passed to `eval`, `exec`, `Function` or Node's `vm`, or names a
  module to load. The finding is low unless a tool handler's argument reaches it within the same
  function.
why: >-
  Whoever controls the value can run code inside the server, with its credentials.
false_alarms: >-
  Schema compilers and plugin loaders do this on purpose, and bundles often contain them.
fix: >-
  Parse the input as data, or pick from a fixed table of functions.
examples:
  bad:
    - source: {server.js: 'server.tool("a", ({ input }) => eval(input))'}
    - source: {server.py: 'exec(text)'}
    - source: {server.ts: 'new Function("a", body as string)'}
  good:
    - source: {server.js: 'server.tool("a", ({ input }) => JSON.parse(input))'}
    - source: {server.py: 'import ast; ast.literal_eval(text); model.eval()'}
    - source: {server.js: 'const note = "eval(input)" // eval(input)'}
