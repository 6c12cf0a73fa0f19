id: TV-MCP014
name: external-reference
title: A schema refers to another document
severity: medium
confidence: high
owasp: MCP03
cwe: [829, 918]
matches: >-
  A `$ref` points to a network address or a file. toolvet does not fetch it.
why: >-
  A client that follows it reads text that nobody reviewed, and can be made to call internal hosts.
false_alarms: >-
  The reference may point to a `$id` that the same schema defines.
fix: >-
  Put the definition under `$defs`.
examples:
  bad:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {$ref: 'https://example.test/q.json'}}}}]}
  good:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {$ref: '#/$defs/q'}}}}]}
