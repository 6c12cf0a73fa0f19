id: TV-XS001
name: tool-name-collision
title: Two servers of one client have tools with the same name
severity: medium
confidence: high
owasp: MCP03
cwe: [694]
matches: >-
  Equal tool names on different servers of one config or one catalog file, reported once for each
  pair of servers.
why: >-
  A client that does not prefix tool names lets one server answer calls that were meant for the
  other.
false_alarms: >-
  Clients that prefix each tool with its server's id, and two copies of one server.
fix: >-
  Rename or filter the tools of one server, or do not connect both.
examples:
  bad:
    - document: {servers: {a: {tools: [{name: send_mail}]}, b: {tools: [{name: send_mail}]}}}
  good:
    - document: {servers: {a: {tools: [{name: send_mail}]}, b: {tools: [{name: send_post}]}}}
