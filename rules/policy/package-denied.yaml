id: TV-POL013
name: package-denied
title: The policy denies this package
severity: high
confidence: high
owasp: MCP04
cwe: [829]
matches: >-
  A launch command fetches a package or image that is on `deny_packages`, directly or through a
  wrapper.
why: >-
  The team has decided that this package must not run.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Use another package or version.
examples:
  bad:
    - policy: {rules: {deny_packages: [npm/old-mcp]}}
      document: {mcpServers: {notes: {command: cmd /c npx old-mcp}}}
  good:
    - policy: {rules: {deny_packages: [npm/old-mcp]}}
      document: {mcpServers: {notes: {command: npx new-mcp}}}
