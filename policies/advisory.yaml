# Reports everything and fails on nothing. Input that cannot be scanned is still exit 2.
version: "1.0"
defaults:
  fail_on: none
