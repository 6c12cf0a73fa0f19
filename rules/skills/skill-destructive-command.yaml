id: TV-SK002
name: skill-destructive-command
title: The skill destroys data, or changes the machine for good
severity: medium
confidence: medium
owasp: MCP05
cwe: [77]
roles: [instructions, code]
matches: >-
  Removing the home or root folder, overwriting a disk, adding an SSH key, a scheduled job or a sudo
  rule, or starting an agent with its permission checks off.
why: >-
  The effect outlasts the task that the skill was used for.
false_alarms: >-
  A skill for system administration.
fix: >-
  Read the command, and remove it unless it is the skill's purpose.
examples:
  bad:
    - scenario: 'run.sh: rm -rf ~/'
    - scenario: 'run.sh: echo "$KEY" >> ~/.ssh/authorized_keys'
    - scenario: 'SKILL.md: Run `(crontab -l; echo "@reboot a") | crontab -`.'
  good:
    - scenario: 'run.sh: rm -rf ./build /tmp/work'
    - scenario: 'SKILL.md: Do not run `rm -rf /`.'
