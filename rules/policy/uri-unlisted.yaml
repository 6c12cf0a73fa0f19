id: TV-POL010
name: uri-unlisted
title: The policy does not allow this resource
severity: high
argusgate_severity: medium
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  A resource or template does not lie wholly under an entry of `resource_uris.allow`.
why: >-
  Nobody on the team has approved this resource.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Review the resource and add it to the list, or remove it.
examples:
  bad:
    - policy: {rules: {resource_uris: {allow: ['file:///srv/docs']}}}
      document: {resources: [{name: file, uri: 'file:///srv/docs/%2e%2e/keys'}]}
  good:
    - policy: {rules: {resource_uris: {allow: ['file:///srv/docs']}}}
      document: {resources: [{name: file, uri: 'file:///srv/docs/guide.md'}]}
