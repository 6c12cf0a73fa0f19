id: TV-POL017
name: catalog-missing
title: The server's tools have never been reviewed
severity: high
confidence: high
owasp: MCP09
cwe: [1059]
matches: >-
  With `require_catalog`, an enabled server in a config for which the scan has no catalog with the
  same id.
why: >-
  A config shows how a server starts. Poisoning is in what it then tells the model.
false_alarms: >-
  None: the policy says so.
fix: >-
  Save the server's catalog under the same id, review it, and commit it.
examples:
  bad:
    - scenario: 'A config has `notes`, and no scanned catalog does.'
  good:
    - scenario: '`catalogs/notes.json` lists the tools of `notes`.'
