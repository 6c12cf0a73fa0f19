id: TV-MCP011
name: undeclared-capability
title: The server offers something that it does not declare
severity: low
confidence: high
owasp: MCP03
cwe: [436]
matches: >-
  A server has tools, prompts or resources that its `capabilities` leave out.
why: >-
  A reviewer's client may never ask for them, while another client does.
false_alarms: >-
  A catalog that was written by hand may have incomplete `capabilities`.
fix: >-
  Declare them in the server's `capabilities`.
examples:
  bad:
    - document: {capabilities: {tools: {}}, prompts: [{name: daily}]}
  good:
    - document: {capabilities: {prompts: {}}, prompts: [{name: daily}]}
