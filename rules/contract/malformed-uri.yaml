id: TV-MCP004
name: malformed-uri
title: A URI or URI template is malformed
severity: medium
argusgate_severity: medium
confidence: high
owasp: MCP03
cwe: [20]
matches: >-
  A `uri` is not an absolute URI (RFC 3986, with non-ASCII letters allowed), or a `uriTemplate` breaks
  RFC 6570.
why: >-
  Each client repairs it differently, so a policy and a client may disagree on what it names.
false_alarms: >-
  Most clients accept a file URI with unescaped spaces.
fix: >-
  Add the scheme, percent-encode special characters and close every brace.
examples:
  bad:
    - document: {resourceTemplates: [{name: note, uriTemplate: 'notes://{id'}]}
    - document: {resources: [{name: note, uri: no scheme}]}
  good:
    - document: {resourceTemplates: [{name: note, uriTemplate: 'notes://{id}'}]}
