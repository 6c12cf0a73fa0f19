id: TV-AG002
name: broad-permission
title: The agent has a broad permission
severity: medium
confidence: high
owasp: MCP02
cwe: [250]
capability: broad-permissions
matches: >-
  A setting approves a whole class of actions in advance. Any shell command is medium. An interpreter
  with any arguments, edits to any file, and folders outside the project are low.
why: >-
  The approval prompt is the last defence against prompt injection.
false_alarms: >-
  The setting may be acceptable for an agent that works in a disposable sandbox.
fix: >-
  Approve single commands, as in `Bash(git status:*)`, and let the agent ask for the rest.
examples:
  bad:
    - files: {.claude/settings.json: {permissions: {allow: ['Bash(*)']}}}
      severity: medium
    - files: {.gemini/settings.json: {tools: {allowed: [run_shell_command(python3)]}}}
      severity: low
    - files: {.vscode/settings.json: {chat.tools.terminal.autoApprove: {'/.*/': true}}}
      severity: medium
  good:
    - files: {.claude/settings.json: {permissions: {allow: ['Bash(cargo test:*)'], deny: [Bash]}}}
