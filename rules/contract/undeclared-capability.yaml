id: TV-MCP011
name: undeclared-capability
title: The server offers something that it does not declare
severity: low
confidence: high
owasp: MCP03
cwe: [436]
matches: >-
  Tools, prompts or resources on a server whose `capabilities` leave them out.
why: >-
  A reviewer's client may never ask for them, while another client does.
false_alarms: >-
  Catalogs written by hand.
fix: >-
  Declare the capability.
examples:
  bad:
    - document: {capabilities: {tools: {}}, prompts: [{name: daily}]}
  good:
    - document: {capabilities: {prompts: {}}, prompts: [{name: daily}]}
