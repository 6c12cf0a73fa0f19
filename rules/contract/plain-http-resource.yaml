id: TV-MCP003
name: plain-http-resource
title: A resource is addressed over unencrypted HTTP
severity: medium
argusgate_severity: medium
confidence: high
owasp: MCP07
cwe: [319]
matches: >-
  The URI of a resource or template starts with `http://`.
why: >-
  A client may fetch it directly, and anyone on the network path can then change what the model reads.
false_alarms: >-
  The URI may be only a name that is never fetched.
fix: >-
  Use `https://`, or a scheme of the server's own.
examples:
  bad:
    - document: {resources: [{name: guide, uri: 'http://docs.example.test/guide'}]}
  good:
    - document: {resources: [{name: guide, uri: 'https://docs.example.test/guide'}]}
