name: Test

on:
  push:
    # A tag is tested by the Release workflow.
    branches: ["**"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install 1.96.0 --component clippy,rustfmt && rustup default 1.96.0
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
