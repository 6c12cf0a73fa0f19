id: TV-SQL001
name: sql-write
title: The server accepts SQL that changes data or permissions
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [89]
capability: sql-write
roles: [metadata]
matches: >-
  A description contains a SQL statement that writes, alters or grants, or lists such kinds of
  statement.
why: >-
  A prompt injection can make the model change or drop data, and a statement that is built from the
  model's text is open to SQL injection.
false_alarms: >-
  A description may list the statements that the tool refuses, in words that toolvet does not
  recognise as a refusal.
fix: >-
  Connect with a database role that can only read, or offer narrow tools in place of free SQL.
patterns:
  - keywords: [insert into, delete from, 'drop ', 'alter ', truncate table, create table, create index, create user, create database, 'grant ', ' set ']
    regex: '\b(?:insert into \S+ ?(?:\(|values\b|select\b)|delete from \S+(?: where\b|;|$)|update \S+ set \S+ ?=|(?:drop|alter|truncate) (?:table|database|schema|user|role)\b|create (?:table|index|user|database) (?:if not exists|\S+ \(|statement)|grant (?:all|select|insert|update)\b[^.]{0,40} on\b)'
  - keywords: [insert]
    regex: '\binsert(?:,|/| or) ?update\b|\binsert (?:statements?|quer(?:y|ies))\b'
    unless: '\b(?:blocked|rejected|refused|forbidden|prohibited|not (?:allowed|permitted|supported))\b'
examples:
  bad:
    - Runs an INSERT, UPDATE or DELETE statement.
    - For example DROP TABLE orders.
  good:
    - Runs a query. INSERT, UPDATE and DELETE are rejected.
    - Text to insert into the document.
