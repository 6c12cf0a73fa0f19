id: TV-MCP017
name: unsafe-icon
title: An icon's address is neither HTTPS nor an inline image
severity: medium
confidence: high
owasp: MCP03
cwe: [79]
matches: >-
  An icon whose `src` has any other scheme. An SVG icon is noted at info.
why: >-
  A client that loads it may run script, read a local file or show what an eavesdropper chose.
false_alarms: >-
  Icons served over HTTP during development.
fix: >-
  Serve a PNG over HTTPS from the server's own origin, or inline it.
examples:
  bad:
    - document: {tools: [{name: find, icons: [{src: 'javascript:void(0)'}]}]}
  good:
    - document: {tools: [{name: find, icons: [{src: 'https://notes.example.test/find.png'}]}]}
