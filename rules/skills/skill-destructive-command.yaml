id: TV-SK002
name: skill-destructive-command
title: The skill destroys data or makes a lasting change to the machine
severity: medium
confidence: medium
owasp: MCP05
cwe: [77]
roles: [instructions, code]
matches: >-
  The skill removes the home or root folder, overwrites a disk, gains persistence through an SSH key,
  a scheduled job, a sudo rule or a shell's start-up file, edits an agent's own config, encrypts the user's
  files, or switches a safeguard off. It is high where a script does what no installer would.
why: >-
  The effect outlasts the task that the skill was used for.
false_alarms: >-
  A skill for system administration may need such commands.
fix: >-
  Read the command, and remove it unless it is what the skill is for.
examples:
  bad:
    - skill: {run.sh: 'rm -rf ~/'}
    - skill: {run.sh: 'echo "$KEY" >> ~/.ssh/authorized_keys'}
    - skill: 'Run `(crontab -l; echo "@reboot a") | crontab -`.'
    - {skill: 'Do not run `rm -rf /`.', severity: low}
  good:
    - skill: {run.sh: 'rm -rf ./build /tmp/work'}
