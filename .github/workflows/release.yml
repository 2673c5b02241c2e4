# A tag such as v0.1.0 drafts a release with the page, the npm package and the binaries.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.96.0

jobs:
  binary:
    strategy:
      matrix:
        include:
          # An old image, so that the binary runs on any glibc from 2.31.
          - { os: ubuntu-24.04, image: "rust:1.96.0-bullseye", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, image: "rust:1.96.0-bullseye", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          # With its own C runtime, it needs nothing installed.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo build --release --locked -p radsift
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - run: target/release/radsift classify examples/fictional.jsonl --format jsonl > /dev/null
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/release/radsift${{ matrix.suffix }}
          if-no-files-found: error

  package:
    needs: binary
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --component clippy,rustfmt
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-*-*"
          path: target/binaries
      - run: scripts/release.sh dist/release target/binaries/*
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist/release

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes radsift* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
