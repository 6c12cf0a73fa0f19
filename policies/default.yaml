# What applies when no policy is named: attacks, leaks and broken reviews fail; capabilities do not.
version: "1.0"
defaults:
  fail_on: high
