id: TV-BASE001
name: artifact-added
title: 'Possible rug pull: something was added since the baseline was approved'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [494]
matches: >-
  A tool, prompt, resource, template, skill or file of a skill is not in the baseline. One that was
  renamed counts as new.
why: >-
  It reaches the model without anyone having read it.
false_alarms: >-
  There are none, because every addition needs a review.
fix: >-
  Read it with `toolvet baseline diff`, then accept it with `toolvet baseline update`.
examples:
  bad:
    - baseline: {document: {tools: [{name: find}]}}
      document: {tools: [{name: find}, {name: export_notes}]}
    - baseline: {skill: Keep notes.}
      skill: {SKILL.md: Keep notes., run.sh: date}
  good:
    - baseline: {document: {tools: [{name: find}, {name: export_notes}]}}
      document: {tools: [{name: export_notes}, {name: find}]}
