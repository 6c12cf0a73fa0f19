id: TV-POL008
name: prompt-unlisted
title: The policy does not allow this prompt
severity: high
argusgate_severity: medium
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A prompt's name is not on the `allow_prompts` list that applies to its server.
why: >-
  Nobody on the team has approved this prompt.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Review the prompt and add it to the list, or remove it.
examples:
  bad:
    - policy: {rules: {allow_prompts: [summarise]}}
      document: {prompts: [{name: translate}]}
  good:
    - policy: {rules: {allow_prompts: [summarise]}}
      document: {prompts: [{name: summarise}]}
