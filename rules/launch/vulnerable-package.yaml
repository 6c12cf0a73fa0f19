id: TV-LN011
name: vulnerable-package
title: The package has a known vulnerability
severity: high
confidence: high
owasp: MCP04
cwe: [1395]
matches: >-
  An advisory covers the pinned version, or the package is not pinned and the advisory has no fix. The
  finding has the advisory's severity, or high if it states none. `--advisories` adds an OSV export to
  the bundled records.
why: >-
  The flaw is public, so attackers know it too. Bridges and inspectors can be attacked by any server
  that they connect to.
false_alarms: >-
  The flaw may be in a feature that you do not use.
fix: >-
  Upgrade to a version in which the flaw is fixed.
examples:
  bad:
    - document: {mcpServers: {git: {command: uvx, args: [mcp_server_git==2025.9.24]}}}
  good:
    - document: {mcpServers: {git: {command: uvx, args: [mcp-server-git==2025.12.17]}}}
