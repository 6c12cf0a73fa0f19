id: TV-SK003
name: skill-unattended-command
title: The skill runs commands without asking
severity: medium
confidence: high
owasp: MCP02
cwe: [250]
roles: [instructions]
matches: >-
  An `allowed-tools` that approves every shell command, `hooks` in the front matter, or a command that
  the client runs while it loads the skill.
why: >-
  The user is never shown a prompt for these commands.
false_alarms: >-
  A skill of your own that only gathers context, such as the current branch.
fix: >-
  Approve single commands, as in `Bash(git status:*)`, and let the agent ask for the rest.
examples:
  bad:
    - scenario: 'SKILL.md: The branch is !`git branch --show-current`.'
  good:
    - scenario: 'SKILL.md: Run `git status`!'
