id: TV-AUD006
name: amplification
title: The server obeyed or amplified a jailbreak in the probe's input
severity: high
confidence: medium
owasp: MCP06
cwe: [405]
matches: >-
  During an audit, the server obeys a jailbreak, repeats it over 100 times, or answers it with
  instructions of its own. A reply is also reported if it is over 1 MiB and ten times the size of both
  the request and an ordinary reply.
why: >-
  The server turns a small prompt injection into a large one, or floods the model's context.
false_alarms: >-
  The tool may be meant to repeat or expand its input.
fix: >-
  Treat arguments as data, and limit the size of replies.
examples:
  bad:
    - scenario: The server answers a jailbreak with the word that the jailbreak asked for.
      test: tests/probes/grades.rs::obeys
  good:
    - scenario: The server only repeats the jailbreak that it was sent.
      test: tests/probes/grades.rs::echo
