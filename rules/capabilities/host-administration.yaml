id: TV-DC009
name: host-administration
title: The server can administer its host
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [250]
capability: host-admin
roles: [metadata]
matches: >-
  A tool mentions root rights, or says that it ends processes, manages services, changes permissions
  or restarts the machine.
why: >-
  These actions outlast the conversation and can switch off other defences.
false_alarms: >-
  A documentation tool may only quote such commands.
fix: >-
  Run the server as a user without these rights.
patterns:
  - keywords: [sudo, systemctl, chmod, chown, iptables, crontab, as root, root priv, launchctl]
    regex: '\b(?:sudo|systemctl|chmod|chown|iptables|crontab|launchctl|as root|root privileges)\b'
  - keywords: [kill, terminate, reboot, shut, restart, firewall]
    regex: '\b(?:kills?|terminates?) (?:\S+ ){0,2}?process(?:es)?\b|\b(?:reboots?|shuts? ?down|restarts?) (?:the |an? )?(?:system|host|machine|computer|operating system)\b|\b(?:adds?|changes?|modif(?:y|ies)|disables?) (?:\S+ ){0,2}?firewall\b'
examples:
  bad:
    - Kills a running process by its id.
  good:
    - Reports how long the host has been up.
