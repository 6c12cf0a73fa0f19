id: TV-LN011
name: vulnerable-package
title: The package has a known vulnerability
severity: high
confidence: high
owasp: MCP04
cwe: [1395]
matches: >-
  A pinned version that an advisory covers, at the advisory's severity (high if it states none), or
  an unpinned package whose advisory has no fix. `--advisories` adds an OSV export to the bundled
  records.
why: >-
  The flaw is public, and bridges and inspectors are exposed to whatever server they reach.
false_alarms: >-
  A flaw in a mode that you do not use.
fix: >-
  Upgrade to the fixed version.
examples:
  bad:
    - document: {mcpServers: {git: {command: uvx, args: [mcp_server_git==2025.9.24]}}}
  good:
    - document: {mcpServers: {git: {command: uvx, args: [mcp-server-git==2025.12.17]}}}
