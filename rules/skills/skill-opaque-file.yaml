id: TV-SK004
name: skill-opaque-file
title: The skill holds a program or an archive that cannot be read
severity: medium
confidence: high
owasp: MCP04
cwe: [506]
matches: >-
  A compiled program, byte code or an archive in a skill's bundle.
why: >-
  Neither toolvet nor a reviewer can tell what it does.
false_alarms: >-
  A template or a helper that the author built honestly.
fix: >-
  Ship the source in its place, or check the file by other means and pin it with a baseline.
examples:
  bad:
    - scenario: 'A bundle with a compiled program in `bin/`.'
  good:
    - scenario: 'A bundle with images and fonts.'
