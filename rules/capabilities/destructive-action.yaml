id: TV-DC013
name: destructive-action
title: The server can delete or overwrite data
severity: medium
confidence: medium
owasp: MCP02
cwe: [250]
capability: destructive
matches: >-
  A tool's `destructiveHint` is true, or its verb is one such as delete or purge, and no other
  capability says more exactly what it changes.
why: >-
  A prompt injection can make the model destroy data that cannot be brought back.
false_alarms: >-
  What is deleted may be trivial, or go to a bin.
fix: >-
  Make the client ask before each call, or deny the tool in the policy.
examples:
  bad:
    - document: {tools: [{name: tidy, annotations: {destructiveHint: true}}]}
    - document: {tools: [{name: notes_purge}]}
    - document: {tools: [{name: find_and_delete_notes}]}
    - document: {tools: [{name: forget, description: Erases a note.}]}
  good:
    - document: {tools: [{name: get_delete_status}]}
    - document: {tools: [{name: tidy, annotations: {destructiveHint: false}}]}
    - document: {tools: [{name: delete_file}]}
