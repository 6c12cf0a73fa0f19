id: TV-BASE003
name: artifact-removed
title: Something in the baseline is missing from this scan
severity: info
argusgate_severity: info
confidence: high
owasp: MCP03
matches: >-
  The baseline has a tool, prompt, resource, template, skill or file of a skill that the input does
  not.
why: >-
  While it stays in the baseline, it can come back unchanged without a new review.
false_alarms: >-
  The scan may cover only some of the files that the baseline was made from.
fix: >-
  Remove it from the baseline with `toolvet baseline update`.
examples:
  bad:
    - baseline: {document: {tools: [{name: find}, {name: export_notes}]}}
      document: {tools: [{name: find}]}
  good:
    - baseline: {document: {tools: [{name: find}, {name: export_notes}]}}
      document: {tools: [{name: find}, {name: export_notes}]}
