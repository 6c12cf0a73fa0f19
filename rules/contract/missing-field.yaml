id: TV-MCP010
name: missing-field
title: A required field is missing
severity: low
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A prompt's argument without a `name`, an icon without a `src`, and `serverInfo` without `name` or
  `version`. An artifact without a name or URI is an input error.
why: >-
  Strict clients refuse the whole listing.
false_alarms: >-
  None known.
fix: >-
  Add the field.
examples:
  bad:
    - document: {prompts: [{name: daily, arguments: [{description: The day}]}]}
    - document: {tools: [], serverInfo: {name: notes}}
  good:
    - document: {prompts: [{name: daily, arguments: [{name: day}]}]}
