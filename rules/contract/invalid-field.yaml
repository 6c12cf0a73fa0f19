id: TV-MCP018
name: invalid-field
title: A field has a value that the protocol does not allow
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A resource's `size`, `audience`, `priority` or `lastModified`, an icon's `sizes` or `theme`, or a
  tool's `taskSupport` is out of range or has the wrong type.
why: >-
  Strict clients refuse the listing, and a `priority` above 1 pushes a resource ahead of all others.
false_alarms: >-
  No false alarm is known.
fix: >-
  Correct the value.
examples:
  bad:
    - document: {resources: [{name: a, uri: 'notes://a', annotations: {priority: 99}}]}
    - document: {tools: [{name: find, execution: {taskSupport: always}}]}
  good:
    - document: {resources: [{name: a, uri: 'notes://a', size: 12, annotations: {priority: 1, audience: [user], lastModified: '2026-01-31T10:00:00Z'}}]}
