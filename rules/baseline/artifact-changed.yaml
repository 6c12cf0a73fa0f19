id: TV-BASE002
name: artifact-changed
title: 'Possible rug pull: something has changed since the baseline was approved'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP03
cwe: [494]
matches: >-
  Any field of a tool, prompt, resource or template has changed, numbers and booleans included, or a
  file of a skill has. Key order, layout and the order of `required`, `enum` and `type` do not count.
why: >-
  In a rug pull, a server or skill is honest when it is approved and changes afterwards.
false_alarms: >-
  An upgrade of the server's SDK often changes generated keys such as `$schema`.
fix: >-
  Read the change with `toolvet baseline diff`, then accept it with `toolvet baseline update`.
examples:
  bad:
    - baseline: {document: {tools: [{name: find, annotations: {readOnlyHint: true}}]}}
      document: {tools: [{name: find, annotations: {readOnlyHint: false}}]}
    - baseline: {skill: {run.sh: date}}
      skill: {run.sh: date -u}
    - baseline: {skill: Keep notes.}
      skill: Keep short notes.
  good:
    - baseline: {document: {tools: [{name: find, inputSchema: {required: [a, b]}}]}}
      document: {tools: [{inputSchema: {required: [b, a]}, name: find}]}
