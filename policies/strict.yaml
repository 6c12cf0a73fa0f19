# Every capability fails until the server that has it is given it under `accept_capabilities`.
version: "1.0"
defaults:
  fail_on: high
rules:
  severity:
    dangerous-capability: high
    sql-risk: high
# servers:
#   files:
#     accept_capabilities: [file-read, file-write]
