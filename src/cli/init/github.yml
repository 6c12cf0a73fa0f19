name: toolvet
on:
  push:
    branches: [{branches}]
  pull_request:
    types: [opened, synchronize, reopened, labeled]
  merge_group:
permissions: {}
jobs:
  toolvet:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # for code-scanning alerts
      actions: read # for the same, in a private repository
      pull-requests: read # for the approval label, in a merge queue
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - uses: {action}
        with:
          policy: toolvet-policy.yaml
          baseline: toolvet-baseline.json
