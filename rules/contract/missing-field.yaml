id: TV-MCP010
name: missing-field
title: A required field is missing
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A prompt's argument has no `name`, an icon has no `src`, or `serverInfo` has no `name` or `version`.
  An artifact without a name or URI is an input error instead.
why: >-
  Strict clients refuse the whole listing.
false_alarms: >-
  No false alarm is known.
fix: >-
  Add the field.
examples:
  bad:
    - document: {prompts: [{name: daily, arguments: [{description: The day}]}]}
    - document: {tools: [], serverInfo: {name: notes}}
  good:
    - document: {prompts: [{name: daily, arguments: [{name: day}]}]}
