id: TV-POL007
name: prompt-denied
title: The policy denies this prompt
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [284]
matches: >-
  A prompt whose name is on a `deny_prompts` list, ignoring case, padding and look-alike letters.
why: >-
  The team has decided that agents must not have it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Remove the prompt from the server, or stop using the server.
examples:
  bad:
    - scenario: 'A server lists the prompt `admin_reset`, which the policy denies.'
  good:
    - scenario: 'It lists only `summarise`.'
