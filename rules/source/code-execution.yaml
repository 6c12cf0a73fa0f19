id: TV-SRC003
name: code-execution
title: A variable is run as code
severity: high
confidence: medium
owasp: MCP05
cwe: [94, 95]
roles: [code]
matches: >-
  `eval`, `exec`, `Function`, Node's `vm`, or the loading of a module, on something that is not
  constant. It is low unless a tool handler's argument reaches it within the function.
why: >-
  The text runs inside the server, with its credentials.
false_alarms: >-
  Schema compilers and plugin loaders, which bundles often hold.
fix: >-
  Parse the input as data, or pick from a fixed table of functions.
examples:
  bad:
    - scenario: 'server.js: server.tool("a", ({ input }) => eval(input))'
    - scenario: 'server.py: exec(text)'
    - scenario: 'server.ts: new Function("a", body as string)'
  good:
    - scenario: 'server.js: server.tool("a", ({ input }) => JSON.parse(input))'
    - scenario: 'server.py: import ast; ast.literal_eval(text); model.eval()'
    - scenario: 'server.js: const note = "eval(input)" // eval(input)'
