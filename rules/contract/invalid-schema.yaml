id: TV-MCP013
name: invalid-schema
title: A schema is not valid in its dialect
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A JSON Schema keyword with a value of the wrong shape, judged by the `$schema` dialect or else by
  2020-12, and dialects that are not a published draft.
why: >-
  A client then drops the tool, or checks none of its arguments.
false_alarms: >-
  Generators that write draft 7 without saying so.
fix: >-
  Correct the keyword, or state the dialect.
examples:
  bad:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {type: text}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, $schema: 'https://example.test/own'}}]}
  good:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {type: {type: string}}}}]}
