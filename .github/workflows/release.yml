# A tag such as v0.1.0 drafts a release with the page, the npm package and the binaries.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.96.0 --component clippy,rustfmt && rustup default 1.96.0
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: |
          mkdir release
          cp dist/radsift.html release
          tar -czf release/radsift-site.tar.gz -C dist site
          npm pack --ignore-scripts --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: release

  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.96.0 --profile minimal && rustup default 1.96.0
      - run: cargo build --release --locked -p radsift
      - run: target/release/radsift classify examples/fictional.jsonl --format jsonl > /dev/null
      - run: |
          mkdir release
          cp LICENSE README.md target/release
          tar -czf release/radsift-${{ matrix.target }}.tar.gz -C target/release \
            radsift${{ matrix.suffix }} LICENSE README.md
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release

  draft:
    if: github.ref_type == 'tag'
    needs: [page, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum radsift* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes radsift* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
