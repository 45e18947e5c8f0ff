# Spreads the scenes over three runners: each checks its part of the core suite against the
# committed baseline and runs its part of all suites, and one more joins their results.
name: Physics in shards

on:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12 # One toolchain, so that instruction counts stay comparable.
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - run: ./dev build
      - run: build/release/bin/physbench run all --no-timing --shard "$SHARD/3" --out "shards/$SHARD"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards
      - run: build/release/bin/physbench check --baseline .ci/baseline.json --shard "$SHARD/3"

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: ./dev build
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: build/release/bin/physbench merge shards/*/results.json --out merged
      - run: cat merged/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: physbench-report
          path: merged
