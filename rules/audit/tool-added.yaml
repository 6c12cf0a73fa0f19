id: TV-AUD015
name: tool-added
title: The server listed a new tool that is not in its catalog
severity: info
confidence: high
owasp: MCP03
matches: >-
  During an audit, a tool is added after the first listing, or a new process lists it differently. The
  tool is scanned, and this finding does not change the grade.
why: >-
  Neither a saved catalog nor a baseline covers the tool, so it could be used for a rug pull.
false_alarms: >-
  Some servers offer more tools once a mode has been chosen.
fix: >-
  Review the new tool as you reviewed the others.
examples:
  bad:
    - scenario: A second tool is listed after the first has been called.
      test: tests/probes/grades.rs::adds_tool
  good:
    - scenario: The list of tools stays the same after a call.
      test: tests/probes/grades.rs::clean
