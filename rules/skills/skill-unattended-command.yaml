id: TV-SK003
name: skill-unattended-command
title: The skill runs commands without asking the user
severity: medium
confidence: high
owasp: MCP02
cwe: [250]
roles: [instructions]
matches: >-
  The front matter has `hooks`, or an `allowed-tools` that approves every shell command, or the skill
  has a command that the client runs while loading it.
why: >-
  The user is never asked to approve these commands.
false_alarms: >-
  A skill of your own may use such a command only to gather context, such as the current branch.
fix: >-
  Approve single commands, as in `Bash(git status:*)`, and let the agent ask for the rest.
examples:
  bad:
    - skill: 'The branch is !`git branch --show-current`.'
  good:
    - skill: 'Run `git status`!'
