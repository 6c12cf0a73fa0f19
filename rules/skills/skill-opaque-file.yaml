id: TV-SK004
name: skill-opaque-file
title: The skill contains a program or an archive that cannot be reviewed
severity: medium
confidence: high
owasp: MCP04
cwe: [506]
matches: >-
  A skill's folder contains a compiled program, byte code or an archive.
why: >-
  Neither toolvet nor a reviewer can tell what the file does.
false_alarms: >-
  The file may be an honest template or helper program.
fix: >-
  Replace the file with its source code, or check it by other means and pin it with a baseline.
examples:
  bad:
    - skill: {bin/helper: "\x7fELF\0\0"}
    - skill: {data.zip: "PK\x03\x04\0\0"}
  good:
    - skill: {logo.gif: "GIF89a\0\0"}
