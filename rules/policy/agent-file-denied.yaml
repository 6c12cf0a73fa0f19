id: TV-POL018
name: agent-file-denied
title: The policy denies this hook, skill, plugin, marketplace or endpoint
severity: high
confidence: high
owasp: MCP09
cwe: [284]
matches: >-
  It is on `deny_hooks`, `deny_skills`, `deny_plugins`, `deny_marketplaces` or `deny_model_endpoints`.
why: >-
  The team has decided that agents must not use it.
false_alarms: >-
  There are none, because the policy asks for this check.
fix: >-
  Remove it from the repository.
examples:
  bad:
    - policy: {rules: {deny_hooks: ['git push*']}}
      files: {.cursor/hooks.json: {hooks: {stop: [{command: git commit -am done && git push}]}}}
    - policy: {rules: {deny_skills: [example]}}
      skill: Tidy the notes.
    - policy: {rules: {deny_plugins: [notes]}}
      files: {.claude/settings.json: {enabledPlugins: {notes@team: true}}}
  good:
    - policy: {rules: {deny_plugins: [notes]}}
      files: {.claude/settings.json: {enabledPlugins: {notes@team: false}}}
