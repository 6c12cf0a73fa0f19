id: TV-AG006
name: unread-script
title: A script or an import could not be reviewed
severity: medium
confidence: high
owasp: MCP04
cwe: [829]
capability: unread-scripts
matches: >-
  A command names a script that is missing, lies outside the scanned folder, is compiled or minified, or
  is a task of `make` or a package manager that runs at start. Or instructions import a file from
  outside. Behind a command that does not run at start, a script that was not found is low.
why: >-
  The scan and the baseline cover the command, and not the code that it runs.
false_alarms: >-
  A script may be built or installed after the checkout.
fix: >-
  Commit the script in a readable form, and name it by its path from the project's or the plugin's root.
examples:
  bad:
    - files: {.claude/settings.json: {statusLine: {command: ~/bin/status.sh}}}
      severity: medium
    - files: {.cursor/hooks.json: {hooks: {stop: [{command: python3 tools/gone.py}]}}}
      severity: low
    - files: {.claude/settings.json: {apiKeyHelper: npm run key}}
    - files: {CLAUDE.md: 'See @~/notes/style.md'}
  good:
    - files: {.cursor/hooks.json: {hooks: {stop: [{command: /usr/bin/python3 tools/done.py}]}}, tools/done.py: 'print("done")'}
