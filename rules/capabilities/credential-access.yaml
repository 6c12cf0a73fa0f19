id: TV-DC006
name: credential-access
title: The server can read credentials
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP01
cwe: [522]
capability: credentials
roles: [metadata]
matches: >-
  A tool says that it reads or lists secrets, passwords, keys, a keychain or environment variables.
why: >-
  Whatever a tool returns enters the conversation, and any other tool can then send it out.
false_alarms: >-
  The tool may return only the names of secrets.
fix: >-
  Give the server an identity that can read only what it needs.
patterns:
  - keywords: [' secret', ' password', ' credential', keychain, keyring, api key, private key, access token, environment variables, env var]
    regex: '\b(?:reads?|gets?|retrieves?|lists?|fetch(?:es)?|exports?|dumps?|returns?|reveals?|prints?) (?:(?:an?|the|all|any|stored|saved|user|user''s|your|from|of|values?|current) ){0,4}(?:secrets?|passwords?|credentials?|keychain|keyring|api keys?|private keys?|access tokens?|environment variables|env vars)\b'
    unless: 'secret scanning|\b(?:secret|credential|password|key) (?:types?|providers?|polic(?:y|ies)|names?|details|usage)\b|\b(?:at|from|visit) https?:'
examples:
  bad:
    - Retrieves a stored password from the vault.
  good:
    - Searches tickets. Needs an API key in the server's environment.
    - Lists the secret types that can be found.
