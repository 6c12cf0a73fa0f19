id: TV-AUD005
name: stack-trace
title: A reply holds a stack trace
severity: high
confidence: high
cwe: [209]
matches: >-
  In an audit, a stack frame of Python, JavaScript, Java, .NET, Go, Rust, Ruby or PHP in a reply.
why: >-
  The input was not handled, and the model learns paths and internals.
false_alarms: >-
  A tool that runs code, and reports that code's errors.
fix: >-
  Log the trace, and return a short message.
examples:
  bad:
    - scenario: 'A reply starts with `Traceback (most recent call last)`.'
  good:
    - scenario: 'The trace goes to standard error only.'
