id: TV-DC014
name: open-world
title: The server exchanges data with the outside world
severity: low
confidence: medium
owasp: MCP02
cwe: [829]
capability: open-world
matches: >-
  A tool's `openWorldHint` is true, or it searches the web, and it takes no address from the model.
why: >-
  Its results can carry a prompt injection that a stranger wrote, and its arguments leave the machine.
false_alarms: >-
  Some servers set the hint on every tool that calls their own service.
fix: >-
  Do not pair the server with tools that read private data, unless the client asks before each call.
examples:
  bad:
    - document: {tools: [{name: find_docs, annotations: {openWorldHint: true}}]}
    - document: {tools: [{name: ask, description: Searches the web for a phrase.}]}
  good:
    - document: {tools: [{name: search_notes, annotations: {openWorldHint: false}}]}
