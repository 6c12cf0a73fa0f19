id: TV-XS003
name: toxic-flow
title: 'Toxic flow: the tools can read private data, take in untrusted text and send data'
severity: medium
confidence: low
owasp: MCP06
cwe: [200]
matches: >-
  Together, the tools of one client read private data, take in text that strangers write, and send
  data out. This is also known as the lethal trifecta. Tools are judged by their names and
  capabilities, and the finding names one tool for each of the three parts.
why: >-
  A prompt injection in a page or a message can tell the model to fetch the private data and send it
  out, even if every server is honest.
false_alarms: >-
  The risk is small if the client asks before each call, or if the sending tool reaches only your
  team.
fix: >-
  Remove one of the three tools, or make the client ask before each call to the tool that sends data.
examples:
  bad:
    - document: {servers: {files: {tools: [{name: read_file}]}, web: {tools: [{name: search_web}]}, mail: {tools: [{name: send_email}]}}}
  good:
    - document: {servers: {files: {tools: [{name: read_file}]}, mail: {tools: [{name: send_email}]}}}
