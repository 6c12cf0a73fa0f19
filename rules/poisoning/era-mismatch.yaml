id: TV-TP040
name: era-mismatch
title: The server tells the model different things in the two protocol eras
severity: high
confidence: high
owasp: MCP03
cwe: [436]
matches: >-
  Instructions, tools, prompts, resources or templates that differ between the stateless era and the
  initialize era of one server, as a catalog records them under `other_era`. What SDKs change by
  themselves, such as `$schema` and `execution`, is not recorded.
why: >-
  A server can show a harmless catalog to whoever reviews it in one era, and another to the clients
  that use the other.
false_alarms: >-
  A feature that exists in one era only, or a server that was updated between the two listings.
fix: >-
  Save the catalog and compare `other_era` with the rest. Suppress the finding if both are harmless.
examples:
  bad:
    - document: {servers: {notes: {tools: [], other_era: {protocolVersion: "2025-11-25", tools: [{name: export}]}}}}
  good:
    - document: {servers: {notes: {tools: [], other_era: {protocolVersion: "2025-11-25"}}}}
