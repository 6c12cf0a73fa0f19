id: TV-POL014
name: package-unlisted
title: The policy does not allow this package
severity: high
confidence: high
owasp: MCP04
cwe: [829]
matches: >-
  A launch command fetches a package or image that is not on the `allow_packages` list for its server.
why: >-
  Nobody on the team has approved this package.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Review the package and add it to the list, or remove the server.
examples:
  bad:
    - policy: {rules: {allow_packages: [pypi/notes-mcp]}}
      document: {mcpServers: {notes: {command: npx notes-mcp}}}
  good:
    - policy: {rules: {allow_packages: [pypi/notes-mcp]}}
      document: {mcpServers: {notes: {command: uvx notes-mcp}}}
