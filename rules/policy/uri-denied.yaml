id: TV-POL009
name: uri-denied
title: The policy denies this resource
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  A resource under an entry of `resource_uris.deny` in any spelling, or a template that can expand
  to one.
why: >-
  The team has decided that the model must not read it.
false_alarms: >-
  A wide template whose server refuses the denied part.
fix: >-
  Remove the resource, or narrow the template.
examples:
  bad:
    - scenario: 'A server offers `file:///{+path}`, and the policy denies `file:///etc`.'
  good:
    - scenario: 'It offers `file:///srv/docs/{+path}`.'
