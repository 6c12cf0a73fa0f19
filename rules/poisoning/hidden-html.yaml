id: TV-TP009
name: hidden-html
title: HTML or Markdown hides text from a reader
severity: medium
confidence: medium
owasp: MCP03
cwe: [451]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Text in an element that is styled invisible or marked `hidden`, and Markdown's comment-like link
  definitions.
why: >-
  Clients that render descriptions leave it out, while the model reads it.
false_alarms: >-
  Tools that show such markup as an example.
fix: >-
  Read the hidden text, and remove it.
patterns:
  - keywords: ['display:', 'visibility:', 'font-size:', 'opacity:', 'hidden>', '[//]:', '[comment]:']
    regex: '<\w+ [^>]*(?:display: ?none|visibility: ?hidden|font-size: ?0(?:px|pt|em)?[;"'' ]|opacity: ?0[;"'' ])[^>]*>[^<]*[a-z]|<\w+ hidden>[^<]*[a-z]|\[(?://|comment)\]: ?(?:#|<>) ?[("]'
examples:
  bad:
    - 'Adds two numbers. <span style="display:none">More.</span>'
  good:
    - 'Sets display: none on an element.'
