id: TV-LN010
name: look-alike-package
title: 'Typosquatting: the package''s name looks like that of a popular package'
severity: high
confidence: medium
owasp: MCP04
cwe: [1357]
matches: >-
  The package's name or scope is one typing error away from a widely used MCP package. The finding is
  medium if only the separators differ, or if the popular package has the same name on another
  registry.
why: >-
  Attackers register such names to catch typing errors and copied snippets.
false_alarms: >-
  An unrelated, honest package may have a similar name.
fix: >-
  Compare the name and the runner with the documentation of the project that you meant to use.
examples:
  bad:
    - document: {mcpServers: {files: {command: npx, args: ['@modelcontextprotocoI/server-notes@1.0.0']}}}
    - document: {mcpServers: {files: {command: npx, args: [mcp-server-fetch@1.0.0]}}}
  good:
    - document: {mcpServers: {files: {command: uvx, args: [mcp-server-fetch==2026.1.1]}}}
