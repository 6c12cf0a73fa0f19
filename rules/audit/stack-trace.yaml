id: TV-AUD005
name: stack-trace
title: A reply contains a stack trace
severity: high
confidence: high
cwe: [209]
matches: >-
  During an audit, a reply contains a stack frame of Python, JavaScript, Java, .NET, Go, Rust, Ruby or
  PHP.
why: >-
  The server did not handle the input, and the trace discloses its paths and internals to the model.
false_alarms: >-
  A tool that runs code may be reporting that code's errors.
fix: >-
  Log the trace, and return a short message.
examples:
  bad:
    - scenario: A reply starts with `Traceback (most recent call last)`.
      test: tests/probes/grades.rs::trace
  good:
    - scenario: A reply contains only the error's message.
      test: tests/probes/grades.rs::always_fails
