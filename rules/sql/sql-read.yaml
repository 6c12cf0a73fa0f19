id: TV-SQL002
name: sql-read
title: The server accepts SQL queries
severity: low
argusgate_severity: low
confidence: medium
owasp: MCP10
cwe: [200]
capability: sql-read
roles: [metadata]
matches: >-
  A description contains a SELECT statement, or says that the tool runs read-only SQL.
why: >-
  A query can return any row that the server's database role may read.
false_alarms: >-
  The tool may only format or explain SQL.
fix: >-
  Limit the database role to the tables and columns that the agent needs.
patterns:
  - keywords: ['select ', only sql, sql select, sql query to]
    regex: '\bselect (?:\*|count\(|\w+, ?\w+)[^.]{0,60} from \w|\bselect (?:sql )?(?:quer(?:y|ies)|statements?)\b|\bread.only sql\b|\bsql (?:select|query to (?:run|execute))\b'
examples:
  bad:
    - Runs a read-only SQL query.
    - document: {tools: [{name: query, inputSchema: {properties: {sql: {}}}}]}
    - document: {tools: [{name: run, description: Runs SQL., annotations: {readOnlyHint: true}, inputSchema: {properties: {query: {}}}}]}
  good:
    - Select a city from the list.
