id: TV-LN010
name: look-alike-package
title: The package's name passes for a popular one
severity: high
confidence: medium
owasp: MCP04
cwe: [1357]
matches: >-
  A name or scope that is one slip away from a widely used MCP package. Medium where it differs only
  in separators, or is the same name on the other registry.
why: >-
  Such names are registered to catch typing errors and copied snippets.
false_alarms: >-
  An unrelated package with a near name.
fix: >-
  Check the name and the runner against the project's own documentation.
examples:
  bad:
    - document: {mcpServers: {files: {command: npx, args: ['@modelcontextprotocoI/server-notes@1.0.0']}}}
    - document: {mcpServers: {files: {command: npx, args: [mcp-server-fetch@1.0.0]}}}
  good:
    - document: {mcpServers: {files: {command: uvx, args: [mcp-server-fetch==2026.1.1]}}}
