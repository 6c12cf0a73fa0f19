id: TV-MCP009
name: duplicate-name
title: A name is used more than once
severity: high
confidence: high
owasp: MCP03
cwe: [694]
matches: >-
  Two tools or two prompts of one server have the same name, or two servers in one list have the same
  id. Every copy is scanned. Resources may share a name.
why: >-
  Clients disagree on which copy they show and which they call.
false_alarms: >-
  A page of a listing may have been saved twice.
fix: >-
  Rename or remove one copy.
examples:
  bad:
    - document: {tools: [{name: ping}, {name: ping}]}
  good:
    - document: {resources: [{name: notes, uri: 'notes://a'}, {name: notes, uri: 'notes://b'}]}
