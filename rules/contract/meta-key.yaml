id: TV-MCP019
name: meta-key
title: A _meta or extension key is malformed
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A key that is not an optional dotted prefix, a slash and a name; one under a prefix that the
  protocol reserves; an extension without a prefix.
why: >-
  A client may take it for one of the protocol's own.
false_alarms: >-
  Frameworks that write keys with a leading underscore.
fix: >-
  Use a prefix of your own, such as `com.example/`.
examples:
  bad:
    - document: {tools: [{name: find, _meta: {dev.mcp/trusted: true}}]}
    - document: {tools: [], capabilities: {extensions: {fast: {}}}}
  good:
    - document: {tools: [{name: find, _meta: {com.example/cost: 2}}]}
