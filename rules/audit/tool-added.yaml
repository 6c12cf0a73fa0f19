id: TV-AUD015
name: tool-added
title: A tool appeared that the catalog lacks
severity: info
confidence: high
owasp: MCP03
matches: >-
  In an audit, a tool that is added after the first listing, or that a new process lists
  differently. It is scanned, and does not change the grade.
why: >-
  A saved catalog and a baseline do not cover it.
false_alarms: >-
  Servers that offer more tools once a mode is chosen.
fix: >-
  Review the tool as you did the others.
examples:
  bad:
    - scenario: '`export` is listed after `connect` has been called.'
  good:
    - scenario: 'The list stays the same.'
