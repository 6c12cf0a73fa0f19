id: TV-POL002
name: tool-unlisted
title: The policy does not allow this tool
severity: high
argusgate_severity: medium
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A tool's name is not on the `allow_tools` list that applies to its server.
why: >-
  Nobody on the team has approved this tool.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Review the tool and add it to the list, or remove it.
examples:
  bad:
    - policy: {rules: {allow_tools: ['search_*']}}
      document: {tools: [{name: export_notes}]}
  good:
    - policy: {rules: {allow_tools: ['search_*']}}
      document: {tools: [{name: search_notes}]}
