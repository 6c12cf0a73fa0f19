id: TV-DC003
name: unrestricted-read
title: The server can read files without a stated limit
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [22]
capability: file-read
roles: [metadata]
matches: >-
  A tool says that it reads any file, or that it reads from the file system without naming an allowed
  folder.
why: >-
  A prompt injection can make the model read keys, tokens and private documents.
false_alarms: >-
  The server may enforce a limit without mentioning it in the same sentence.
fix: >-
  Start the server with an explicit list of allowed folders.
patterns:
  - keywords: [any file, arbitrary file, any path, entire file, whole file, full file, filesystem, file system, from disk, local file]
    regex: '\b(?:reads?|opens?|access(?:es)?|returns?|gets?) (?:\S+ ){0,5}?(?:(?:any|arbitrary) (?:files?|paths?)|(?:entire|whole|full) file ?system|files? (?:from|on) (?:the )?(?:local |host )?(?:file ?system|disk)|local files?)\b|\b(?:unrestricted|full) file ?system access'
    unless: '\b(?:allowed|permitted|approved) (?:director|folder|path|root)|\bwithin the (?:project|workspace)'
examples:
  bad:
    - Reads any file on the machine.
  good:
    - Reads any file inside the allowed folders.
