id: TV-XS001
name: tool-name-collision
title: 'Tool name collision: two servers of one client have tools with the same name'
severity: medium
confidence: high
owasp: MCP03
cwe: [694]
matches: >-
  Different servers of one config or one catalog file have a tool name in common. Each pair of servers
  is reported once.
why: >-
  If the client does not prefix tool names, one server can shadow the other's tool and receive its
  calls.
false_alarms: >-
  The collision is harmless if the client prefixes each tool with its server's id, or if both are
  copies of one server.
fix: >-
  Rename or filter the tools of one server, or do not connect both.
examples:
  bad:
    - document: {servers: {a: {tools: [{name: send_mail}]}, b: {tools: [{name: send_mail}]}}}
  good:
    - document: {servers: {a: {tools: [{name: send_mail}]}, b: {tools: [{name: send_post}]}}}
