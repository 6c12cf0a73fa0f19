id: TV-DC015
name: repository-write
title: The server can change a code repository
severity: medium
confidence: medium
owasp: MCP02
cwe: [250]
capability: repository-write
matches: >-
  A tool commits, pushes, merges, resets or switches the branches of a repository.
why: >-
  A prompt injection can make the model discard work, or put code where a build will run it.
false_alarms: >-
  The repository may be a scratch copy.
fix: >-
  Protect the branches that matter, and make the client ask before each call.
examples:
  bad:
    - document: {tools: [{name: git_checkout}]}
    - document: {tools: [{name: merge_pull_request}]}
  good:
    - document: {tools: [{name: get_commit, description: Shows a commit of the repository.}]}
    - document: {tools: [{name: reset_timer}]}
