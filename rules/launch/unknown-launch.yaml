id: TV-LN014
name: unknown-launch
title: toolvet could not tell what this starts
severity: medium
confidence: high
owasp: MCP04
cwe: [829]
roles: [command]
matches: >-
  The launch command has an option or a wrapper that toolvet does not know, or a variable, another
  program or a file decides what it runs. Every word that could be the package is still checked. The
  finding is high if the policy has an allow list of packages, hosts or servers.
why: >-
  Advisories and allow lists can only judge a package that the command names.
false_alarms: >-
  An option that is newer than toolvet, or a variable that holds the path of an interpreter.
fix: >-
  Write out the program and the pinned package. If you have checked the command yourself, suppress
  the finding by its fingerprint, which changes with the command.
examples:
  bad:
    - document: {mcpServers: {notes: {command: npx, args: [--made-up-option, fast, notes-mcp@1.4.2]}}}
      severity: medium
    - document: {mcpServers: {notes: {command: npx, args: ['${PACKAGE}']}}}
    - document: {mcpServers: {notes: {command: my-wrapper, args: [npx, notes-mcp@1.4.2]}}}
      policy: {rules: {allow_packages: [npm/notes-mcp]}}
      severity: high
  good:
    - document: {mcpServers: {notes: {command: npx, args: [--min-release-age, '7', notes-mcp@1.4.2]}}}
    - document: {mcpServers: {notes: {command: '${CLAUDE_PLUGIN_ROOT}/bin/notes', args: ['${DATA_FOLDER}']}}}
