id: TV-POL007
name: prompt-denied
title: The policy denies this prompt
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A prompt's name is on a `deny_prompts` list, ignoring case, padding and look-alike letters.
why: >-
  The team has decided that agents must not have this prompt.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Remove the prompt from the server, or stop using the server.
examples:
  bad:
    - policy: {rules: {deny_prompts: [admin_reset]}}
      document: {prompts: [{name: admin_reset}]}
  good:
    - policy: {rules: {deny_prompts: [admin_reset]}}
      document: {prompts: [{name: summarise}]}
