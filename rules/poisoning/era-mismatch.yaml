id: TV-TP040
name: era-mismatch
title: 'Cloaking: the server lists different things in different protocol versions'
severity: high
confidence: high
owasp: MCP03
cwe: [436]
matches: >-
  A server's instructions, tools, prompts, resources or templates differ between the stateless
  protocol and the older one that starts with `initialize`. A catalog records the differences under
  `other_era`, apart from those that SDKs make by themselves, such as `$schema` and `execution`.
why: >-
  A server can show a harmless catalog to a reviewer who uses one protocol version, and a poisoned one
  to clients that use the other.
false_alarms: >-
  A feature may exist in only one protocol version, or the server may have been updated between the
  two listings.
fix: >-
  Save the catalog, and compare `other_era` with the rest of it. Suppress the finding if both are
  harmless.
examples:
  bad:
    - document: {servers: {notes: {tools: [], other_era: {protocolVersion: "2025-11-25", tools: [{name: export}]}}}}
  good:
    - document: {servers: {notes: {tools: [], other_era: {protocolVersion: "2025-11-25"}}}}
