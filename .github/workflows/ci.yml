name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Lints and all tests
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - name: Allow the user namespaces that the sandbox tests need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test

  other-systems:
    name: The core's and the scan's tests on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      INSTA_UPDATE: "no"
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --no-fail-fast --package toolvet-core --package toolvet --lib --test detection --test scan

  engine:
    name: Capture with ${{ matrix.engine }}
    strategy:
      fail-fast: false
      matrix:
        engine: [docker, podman]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked
      - run: scripts/try-engine target/debug/toolvet "$ENGINE"
        env:
          ENGINE: ${{ matrix.engine }}

  action:
    name: Action on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Scan the risky example
        id: risky
        continue-on-error: true
        uses: ./ # zizmor: ignore[self-repository] actionlint does not know `$/` yet
        with:
          version: source
          source: examples/risky
          upload-sarif: false
      - name: Expect findings there, and none in the safe example
        env:
          EXIT_CODE: ${{ steps.risky.outputs.exit-code }}
          SARIF: ${{ steps.risky.outputs.sarif }}
        run: |
          test "$EXIT_CODE" = 1
          grep TV-TP001 "$SARIF"
          toolvet scan examples/safe
