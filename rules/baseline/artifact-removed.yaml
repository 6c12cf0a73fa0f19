id: TV-BASE003
name: artifact-removed
title: An artifact is in the baseline but not in this scan
severity: info
argusgate_severity: info
confidence: high
owasp: MCP03
matches: >-
  A tool, prompt, resource or template that the baseline has and the input does not.
why: >-
  It can come back unchanged without a new review.
false_alarms: >-
  A scan of only some of the files that the baseline was made from.
fix: >-
  Drop it with `toolvet baseline update`.
examples:
  bad:
    - scenario: 'A server no longer lists `export_notes`.'
  good:
    - scenario: 'It still does.'
