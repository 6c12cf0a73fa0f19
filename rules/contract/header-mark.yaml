id: TV-MCP015
name: header-mark
title: An x-mcp-header annotation breaks the protocol's rules
severity: medium
confidence: high
owasp: MCP03
cwe: [113]
matches: >-
  The header's name is not an HTTP token or is used twice, or the annotated parameter is not a string,
  an integer or a boolean that is reached through `properties` alone.
why: >-
  A lenient client can be made to send headers of the server's choosing, and a strict client hides the
  tool.
false_alarms: >-
  No false alarm is known.
fix: >-
  Correct the annotation, or remove it.
examples:
  bad:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {type: string, x-mcp-header: 'A: b'}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {type: number, x-mcp-header: Q}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {items: {type: string, x-mcp-header: Q}}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {a: {type: string, x-mcp-header: Q}, b: {type: string, x-mcp-header: q}}}}]}
  good:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {a: {properties: {region: {type: string, x-mcp-header: Region}}}}}}]}
