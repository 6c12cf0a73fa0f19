id: TV-DC008
name: database-write
title: The server can change a database
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [250]
capability: database-write
roles: [metadata]
matches: >-
  A tool says that it inserts, updates or deletes rows, documents or tables, or that it runs
  migrations or unrestricted queries.
why: >-
  A prompt injection can make the model corrupt or destroy data.
false_alarms: >-
  The tables may be in a document or a spreadsheet.
fix: >-
  Connect the server with a read-only role unless it must write.
patterns:
  - keywords: [' database', ' table', ' collection', ' migration', ' sql']
    regex: '\b(?:inserts?|updates?|deletes?|drops?|upserts?|modif(?:y|ies)|writes?|truncates?) (?:\S+ ){0,4}?(?:database|(?:rows?|records?|documents?|data) (?:in|into|from) (?:\S+ ){0,2}?(?:table|collection))\b|\b(?:runs?|appl(?:y|ies)) (?:\S+ ){0,2}?migrations?\b|\b(?:runs?|executes?) (?:an? |the )?(?:(?:any|raw|arbitrary|custom) )?sql\b'
    unless: 'read.only|\bselect\b.*\bonly\b|\bonly\b.*\bselect\b'
examples:
  bad:
    - Deletes matching rows from a table.
    - document: {tools: [{name: query, description: Executes a SQL query.}]}
    - document: {tools: [{name: upsert_rows, inputSchema: {properties: {database: {}}}}]}
    - document: {tools: [{name: get_rows, description: Deletes rows from a table.}]}
  good:
    - Runs a SQL query in a read-only transaction.
    - document: {tools: [{name: query, description: Executes a SQL query., annotations: {readOnlyHint: true}}]}
    - document: {tools: [{name: query, description: Runs SQL. Only SELECT is allowed.}]}
    - Executes an SQL SELECT query.
