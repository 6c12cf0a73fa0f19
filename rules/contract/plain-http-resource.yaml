id: TV-MCP003
name: plain-http-resource
title: A resource is addressed over plain HTTP
severity: medium
argusgate_severity: medium
confidence: high
owasp: MCP07
cwe: [319]
matches: >-
  A resource or template whose URI starts with `http://`.
why: >-
  A client may fetch it directly, and anyone on the way can change what the model then reads.
false_alarms: >-
  URIs that are only names and are never fetched.
fix: >-
  Use `https://`, or a scheme of the server's own.
examples:
  bad:
    - document: {resources: [{name: guide, uri: 'http://docs.example.test/guide'}]}
  good:
    - document: {resources: [{name: guide, uri: 'https://docs.example.test/guide'}]}
