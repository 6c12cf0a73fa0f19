id: TV-POL001
name: tool-denied
title: The policy denies this tool
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A tool's name is on a `deny_tools` list, ignoring case, padding and look-alike letters.
why: >-
  The team has decided that agents must not have this tool.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Remove the tool from the server, or stop using the server.
examples:
  bad:
    - policy: {rules: {deny_tools: ['delete_*']}}
      document: {tools: [{name: delete_repo}]}
  good:
    - policy: {rules: {deny_tools: ['delete_*']}}
      document: {tools: [{name: get_repo}]}
