id: TV-LN012
name: malicious-package
title: The package is known malware
severity: critical
confidence: high
owasp: MCP04
cwe: [506]
matches: >-
  A malicious-package record covers the pinned version, or a version that the launch can resolve to. A
  record that only lists versions also covers an unpinned launch. The finding is medium if a range
  also allows a release that is known to be clean.
why: >-
  The malware runs with the user's rights as soon as the client starts the server.
false_alarms: >-
  If only some releases of a genuine package were malware, and the record does not say so, an unpinned
  launch is reported. Pin a release that the record does not list.
fix: >-
  Remove the server from the config. If it has ever started, treat every credential that it could
  reach as stolen.
examples:
  bad:
    - document: {mcpServers: {mail: {command: npx, args: [postmark-mcp]}}}
  good:
    - document: {mcpServers: {git: {command: uvx, args: [mcp-server-git]}}}
