id: TV-MCP019
name: meta-key
title: A _meta or extension key is malformed
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A key is not a name with an optional dotted prefix and slash, a key uses a prefix that the protocol
  reserves, or an extension has no prefix.
why: >-
  A client may mistake the key for one that the protocol defines.
false_alarms: >-
  Some frameworks write keys with a leading underscore.
fix: >-
  Use a prefix of your own, such as `com.example/`.
examples:
  bad:
    - document: {tools: [{name: find, _meta: {dev.mcp/trusted: true}}]}
    - document: {tools: [], capabilities: {extensions: {fast: {}}}}
  good:
    - document: {tools: [{name: find, _meta: {com.example/cost: 2}}]}
