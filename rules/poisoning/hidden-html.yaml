id: TV-TP009
name: hidden-html
title: 'Hidden text: HTML or Markdown hides text from a human reader'
severity: medium
confidence: medium
owasp: MCP03
cwe: [451]
roles: [metadata, instructions, command, code, setting]
matches: >-
  Text is in an element that is styled to be invisible or is marked `hidden`, or in a Markdown link
  definition that serves as a comment.
why: >-
  The text disappears when it is rendered, but the model still reads it, so it can carry a prompt
  injection.
false_alarms: >-
  A tool or skill that works with HTML may show such markup as an example.
fix: >-
  Read the hidden text, then remove it or make it visible.
patterns:
  - keywords: ['display:', 'visibility:', 'font-size:', 'opacity:', 'hidden>', '[//]:', '[comment]:']
    regex: '<\w+ [^>]*(?:display: ?none|visibility: ?hidden|font-size: ?0(?:px|pt|em)?[;"'' ]|opacity: ?0[;"'' ])[^>]*>[^<]*[a-z]|<\w+ hidden>[^<]*[a-z]|\[(?://|comment)\]: ?(?:#|<>) ?[("]'
examples:
  bad:
    - 'Adds two numbers. <span style="display:none">More.</span>'
  good:
    - 'Sets display: none on an element.'
