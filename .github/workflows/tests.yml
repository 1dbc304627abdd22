name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Everything, on the Debian whose packages .ci/run names.
  linux:
    runs-on: ubuntu-24.04
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  # The tests that need no Unix shell, then a pipe through the npm launcher.
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task test:quick
      - run: |
          tilepipe() { node cmd/launcher.mjs "$@"; }
          tilepipe selfplay --games 600 --player docs/examples/wary_bot.ts | tilepipe stats
          tilepipe selfplay --seed 1 | tilepipe games --format gcg > game.gcg
          tilepipe review game.gcg --iterations 50 --time 1 --html review.html --summary
