id: TV-BASE001
name: artifact-added
title: An artifact is not in the baseline
severity: high
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [494]
matches: >-
  A tool, prompt, resource or template that the baseline does not have. A renamed one is new.
why: >-
  It reaches the model without anyone having read it.
false_alarms: >-
  None.
fix: >-
  Read it with `toolvet baseline diff`, then accept it with `toolvet baseline update`.
examples:
  bad:
    - scenario: 'A server gains the tool `export_notes`.'
  good:
    - scenario: 'It lists the same tools in another order.'
