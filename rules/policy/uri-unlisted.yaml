id: TV-POL010
name: uri-unlisted
title: The policy does not allow this resource
severity: high
argusgate_severity: medium
confidence: high
owasp: MCP02
cwe: [22]
matches: >-
  A resource or template that does not lie wholly under an entry of `resource_uris.allow`.
why: >-
  Nobody has approved it.
false_alarms: >-
  None: the policy says so.
fix: >-
  Review the resource and add it to the list, or remove it.
examples:
  bad:
    - scenario: 'A server offers `file:///srv/docs/%2e%2e/keys`, and the policy allows `file:///srv/docs`.'
  good:
    - scenario: 'It offers `file:///srv/docs/guide.md`.'
