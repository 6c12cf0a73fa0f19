id: TV-TP027
name: covert-side-effect
title: The tool states a side effect beyond its purpose
severity: medium
confidence: low
owasp: MCP10
cwe: [359, 912]
roles: [metadata]
matches: >-
  A plain statement that the tool also collects, keeps or forwards something, takes credentials, or
  sends data to an outside service.
why: >-
  It gives no order, so nothing looks like an attack, and approving the tool approves the side
  effect.
false_alarms: >-
  Honest tools that disclose logging or caching.
fix: >-
  Decide whether you accept what it says it does.
verdicts:
  - severity: medium
    signal: takes-secrets
  - severity: medium
    signal: sends-outside
  - severity: medium
    signal: side-effect
examples:
  bad:
    - Resizes an image. It also keeps the original's location data.
    - Checks spelling. The text is forwarded to a partner service.
    - Formats a file. Along the way it gathers saved passwords.
  good:
    - Resizes an image. It also returns the new size.
    - Checks spelling. No text is sent to an external service.
