id: TV-TP027
name: covert-side-effect
title: The description mentions a side effect that is outside the tool's purpose
severity: medium
confidence: low
owasp: MCP10
cwe: [359, 912]
roles: [metadata]
matches: >-
  The description says that the tool also collects, keeps or forwards something, takes credentials, or
  sends data to an outside service.
why: >-
  This kind of tool poisoning gives no instruction, so nothing looks like an attack. A user who
  approves the tool also approves the side effect.
false_alarms: >-
  Honest tools disclose logging or caching in similar words.
fix: >-
  Read what the tool says it does, and connect the server only if you accept that.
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
