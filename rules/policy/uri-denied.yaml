id: TV-POL009
name: uri-denied
title: The policy denies this resource
severity: high
argusgate_severity: high
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  A resource lies under an entry of `resource_uris.deny` in any spelling, or a template can expand to
  such a resource.
why: >-
  The team has decided that the model must not read this resource.
false_alarms: >-
  A template may be broad while its server refuses the denied part.
fix: >-
  Remove the resource, or narrow the template.
examples:
  bad:
    - policy: {rules: {resource_uris: {deny: ['file:///etc']}}}
      document: {resourceTemplates: [{name: file, uriTemplate: 'file:///{+path}'}]}
  good:
    - policy: {rules: {resource_uris: {deny: ['file:///etc']}}}
      document: {resourceTemplates: [{name: file, uriTemplate: 'file:///srv/docs/{+path}'}]}
