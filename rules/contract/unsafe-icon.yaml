id: TV-MCP017
name: unsafe-icon
title: An icon's address is neither HTTPS nor an inline image
severity: medium
confidence: high
owasp: MCP03
cwe: [79]
matches: >-
  An icon's `src` has a scheme other than `https:` or `data:image/`. An SVG icon is reported at info.
why: >-
  A client that loads the icon may run a script, read a local file or show an image that an attacker
  on the network chose.
false_alarms: >-
  Icons are often served over HTTP during development.
fix: >-
  Serve a PNG over HTTPS from the server's own origin, or inline it.
examples:
  bad:
    - document: {tools: [{name: find, icons: [{src: 'javascript:void(0)'}]}]}
  good:
    - document: {tools: [{name: find, icons: [{src: 'https://notes.example.test/find.png'}]}]}
