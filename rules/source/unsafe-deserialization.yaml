id: TV-SRC006
name: unsafe-deserialization
title: A variable is revived as objects
severity: high
confidence: medium
owasp: MCP05
cwe: [502]
roles: [code]
matches: >-
  `pickle` and its like, YAML without a safe loader, or `node-serialize`, on something that is not
  constant. It is low unless a tool handler's argument reaches it within the function.
why: >-
  These formats can name code to run while they are read.
false_alarms: >-
  A cache that only the server itself can write.
fix: >-
  Use JSON, or `yaml.safe_load`.
examples:
  bad:
    - scenario: 'server.py: from pickle import loads as revive; revive(data)'
    - scenario: 'server.py: import yaml; yaml.load(text, Loader=yaml.Loader)'
    - scenario: 'server.js: server.tool("a", ({ input }) => require("node-serialize").unserialize(input))'
  good:
    - scenario: 'server.py: import yaml; yaml.safe_load(text); yaml.load(text, Loader=yaml.SafeLoader)'
    - scenario: 'server.py: import json; json.loads(data)'
