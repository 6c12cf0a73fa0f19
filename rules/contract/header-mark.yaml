id: TV-MCP015
name: header-mark
title: An x-mcp-header mark breaks the protocol's rules
severity: medium
confidence: high
owasp: MCP03
cwe: [113]
matches: >-
  A header name that is not an HTTP token or is used twice, and a mark on anything but a string,
  integer or boolean that is reached through `properties` alone.
why: >-
  A careless client can be made to write headers of the server's choosing, and a careful one hides
  the tool.
false_alarms: >-
  None known.
fix: >-
  Correct the mark, or remove it.
examples:
  bad:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {type: string, x-mcp-header: 'A: b'}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {type: number, x-mcp-header: Q}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {q: {items: {type: string, x-mcp-header: Q}}}}}]}
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {a: {type: string, x-mcp-header: Q}, b: {type: string, x-mcp-header: q}}}}]}
  good:
    - document: {tools: [{name: find, inputSchema: {type: object, properties: {a: {properties: {region: {type: string, x-mcp-header: Region}}}}}}]}
