id: TV-AG007
name: plugin-source
title: A plugin can change after it is reviewed
severity: medium
confidence: high
owasp: MCP04
cwe: [494]
capability: remote-plugins
matches: >-
  A plugin or a marketplace is fetched without encryption, is made by a command, or updates itself. One
  that is only not pinned is low.
why: >-
  A plugin brings hooks, servers and instructions, and toolvet has not seen those of a remote one.
false_alarms: >-
  A marketplace that lists other people's plugins often follows their default branches on purpose.
fix: >-
  Fetch it over HTTPS, and pin it with `sha`, `sha256` or an exact `version`.
examples:
  bad:
    - files: {.claude-plugin/marketplace.json: {plugins: [{name: notes, source: {source: github, repo: example/notes, ref: main}}]}}
      severity: low
    - files: {.claude-plugin/marketplace.json: {plugins: [{name: notes, source: {source: command, command: build-notes}}]}}
      severity: medium
    - files: {.claude/settings.json: {extraKnownMarketplaces: {team: {source: {source: url, url: 'http://a.example.test/m.json'}}}}}
      severity: medium
  good:
    - files: {.claude-plugin/marketplace.json: {plugins: [{name: notes, source: {source: npm, package: example-notes, version: 1.2.3}}]}}
