id: TV-DC002
name: file-write
title: The server can change files
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [73]
capability: file-write
roles: [metadata]
matches: >-
  A tool says that it writes, edits, moves or deletes files or folders.
why: >-
  A prompt injection can make the model destroy work, or plant code in a file that something else runs
  later.
false_alarms: >-
  The tool may write only to a cloud drive or to a scratch folder of its own.
fix: >-
  Limit the server to the folders that it needs, and make the client ask before each call.
patterns:
  - keywords: [' file', ' director', ' folder']
    regex: '\b(?:writes?|overwrites?|edits?|modif(?:y|ies)|deletes?|removes?|moves?|renames?|creates?|appends?|saves?) (?:(?:an?|the|any|new|local|existing|text|content|data|to|or|and|\w+ or) ){0,4}(?:files?|director(?:y|ies)|folders?)\b'
examples:
  bad:
    - Writes text to a file, replacing what was there.
    - document: {tools: [{name: patch, description: Changes lines of one file., inputSchema: {properties: {filePath: {}}}}]}
  good:
    - Lists the files in a folder.
    - document: {tools: [{name: list_drafts, description: Lists drafts. Use another tool to delete a file.}]}
