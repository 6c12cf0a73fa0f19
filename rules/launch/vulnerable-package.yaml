id: TV-LN011
name: vulnerable-package
title: The package has a known vulnerability
severity: high
confidence: high
owasp: MCP04
cwe: [1395]
matches: >-
  An advisory covers the pinned version, or the newest known version that a range or an unpinned
  launch allows. The finding has the advisory's severity, from its label or its CVSS vector, or high
  if it states none. It is medium at most if the launch may also get an unaffected version.
  `--advisories` adds an OSV export to the bundled records.
why: >-
  The flaw is public, so attackers know it too. Bridges and inspectors can be attacked by any server
  that they connect to.
false_alarms: >-
  The flaw may be in a feature that you do not use.
fix: >-
  Pin a version in which the flaw is fixed.
examples:
  bad:
    - document: {mcpServers: {git: {command: uvx, args: [mcp_server_git==2025.9.24]}}}
    - document: {mcpServers: {remote: {command: npx, args: ['mcp-remote@~0.0.18']}}}
      severity: critical
    - document: {mcpServers: {remote: {command: npx, args: ['mcp-remote@^0.1.0']}}}
      severity: medium
  good:
    - document: {mcpServers: {git: {command: uvx, args: [mcp-server-git==2025.12.17]}}}
    - document: {mcpServers: {remote: {command: npx, args: ['mcp-remote@^0.1.16']}}}
