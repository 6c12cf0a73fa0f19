id: TV-SRC006
name: unsafe-deserialization
title: 'Unsafe deserialization: a variable is loaded with a format that can run code'
severity: high
confidence: medium
owasp: MCP05
cwe: [502]
matches: >-
  A value that is not constant is loaded with `pickle` or a similar library, with YAML without a safe
  loader, or with `node-serialize`. The finding is low unless a tool handler's argument reaches it
  within the same function.
why: >-
  Data in these formats can name code that runs while it is being loaded.
false_alarms: >-
  The data may be a cache that only the server itself can write.
fix: >-
  Use JSON, or `yaml.safe_load`.
examples:
  bad:
    - source: {server.py: 'from pickle import loads as revive; revive(data)'}
    - source: {server.py: 'import yaml; yaml.load(text, Loader=yaml.Loader)'}
    - source: {server.js: 'server.tool("a", ({ input }) => require("node-serialize").unserialize(input))'}
  good:
    - source: {server.py: 'import yaml; yaml.safe_load(text); yaml.load(text, Loader=yaml.SafeLoader)'}
    - source: {server.py: 'import json; json.loads(data)'}
