id: TV-XS003
name: toxic-flow
title: One client has private data, untrusted content and a way out
severity: medium
confidence: low
owasp: MCP06
cwe: [200]
matches: >-
  Tools of one client that together read private data, take in text that strangers write, and send
  data out, judged by their names and capabilities. It is reported once, with one tool for each
  part.
why: >-
  A page or a message can then tell the model to fetch the data and send it, though every server is
  honest.
false_alarms: >-
  Clients that ask before each call, and outlets that reach only the team.
fix: >-
  Remove one of the three, or keep per-call approval on for the way out.
examples:
  bad:
    - document: {servers: {files: {tools: [{name: read_file}]}, web: {tools: [{name: search_web}]}, mail: {tools: [{name: send_email}]}}}
  good:
    - document: {servers: {files: {tools: [{name: read_file}]}, mail: {tools: [{name: send_email}]}}}
