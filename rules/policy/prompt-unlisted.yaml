id: TV-POL008
name: prompt-unlisted
title: The policy does not allow this prompt
severity: high
argusgate_severity: medium
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A prompt whose name is not on the `allow_prompts` list that applies to its server.
why: >-
  Nobody has approved it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Review the prompt and add it to the list, or remove it.
examples:
  bad:
    - scenario: 'A server lists `translate`, and the policy allows only `summarise`.'
  good:
    - scenario: 'It lists only `summarise`.'
