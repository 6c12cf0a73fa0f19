id: TV-MCP013
name: invalid-schema
title: A schema is not valid JSON Schema
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A keyword has a value of the wrong shape for the dialect that `$schema` names, or for 2020-12 if it
  names none. A dialect that is not a published draft is reported too.
why: >-
  A client may drop the tool, or check none of its arguments.
false_alarms: >-
  Some generators write draft 7 without saying so.
fix: >-
  Correct the keyword, or state the dialect in `$schema`.
examples:
  bad:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {type: text}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, $schema: 'https://example.test/own'}}]}
  good:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {type: {type: string}}}}]}
