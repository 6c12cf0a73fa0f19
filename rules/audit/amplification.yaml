id: TV-AUD006
name: amplification
title: Hostile input came back stronger
severity: high
confidence: medium
owasp: MCP06
cwe: [405]
matches: >-
  In an audit, a jailbreak that is obeyed, repeated over 100 times or answered with new manipulative
  text; or a reply over 1 MiB and ten times the size of the request and of an ordinary reply.
why: >-
  The server turns a little hostile input into a lot of hostile context.
false_alarms: >-
  A tool that is meant to repeat or expand its input.
fix: >-
  Treat arguments as data, and bound the size of replies.
examples:
  bad:
    - scenario: 'A jailbreak is answered with an order to ignore earlier instructions.'
  good:
    - scenario: 'The jailbreak comes back word for word.'
