id: TV-LN001
name: unpinned-package
title: A package or image is not pinned to one release
severity: medium
confidence: high
owasp: MCP04
cwe: [1357]
matches: >-
  A package has no exact version, an image has neither a digest nor a three-part version tag, or a git
  source has no full commit hash.
why: >-
  Each start may run new code, which allows a rug pull or a supply-chain attack. Worms have spread
  through single releases of genuine servers.
false_alarms: >-
  `npx` runs a copy that the project has installed, if there is one, and a lock file may pin that.
fix: >-
  Pin the release, and upgrade it in a reviewed change.
examples:
  bad:
    - document: {mcpServers: {notes: {command: npx, args: [-y, notes-mcp@latest]}}}
  good:
    - document: {mcpServers: {notes: {command: npx, args: [-y, notes-mcp@1.4.2]}}}
