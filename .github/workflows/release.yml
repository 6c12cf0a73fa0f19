name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build ${{ matrix.target }}
    strategy:
      matrix:
        # Linux builds on Debian 12, so that the binary needs no newer C library than that has.
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    permissions:
      contents: read
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/toolvet${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@9c091bb21b7c1c1d1991bb908d89e4e9dddfe3e0 # v7.0.0
        with:
          persist-credentials: false
      - name: Check that the tag names this version, which is the one that the Action downloads
        run: |
          source scripts/action/release.sh
          test "$GITHUB_REF_NAME" = "v$(crate_version .)"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked --target "$TARGET"
      - name: Try the binary
        run: |
          "$BINARY" scan examples/safe
          code=0
          "$BINARY" scan examples/risky || code=$?
          test "$code" = 1
      - run: scripts/package "$TARGET" "$BINARY" dist
      - run: scripts/package-npm dist "$TARGET" "$BINARY"
      - name: Pack the npm package that all platforms share
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: scripts/package-npm dist
      - name: Install pipx, which the runners have and the container lacks
        if: matrix.container
        run: apt-get update && apt-get install --yes --no-install-recommends pipx
      - name: Build the wheel, and try it
        run: |
          pipx run maturin==1.16.0 build --release --target "$TARGET" --out dist
          pipx run --spec "$(echo dist/*.whl)" toolvet scan examples/safe
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    name: Attest and draft the release
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write # to create the release
      id-token: write # to sign the provenance
      attestations: write # to store it
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      - run: |
          cat ./*.sha256 > SHA256SUMS
          sha256sum --check --strict SHA256SUMS
          sha256sum -- *.whl *.tgz >> SHA256SUMS
      - uses: actions/attest-build-provenance@4d101475d8b20a2381f78447822ac1eab6504dd8 # v4.2.2
        with:
          subject-checksums: SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz ./*.whl ./*.tgz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
