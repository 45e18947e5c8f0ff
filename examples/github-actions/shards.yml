# For an engine's own repository: spreads all the scenes over three runners, and joins their results.
# Put the owner of the physbench repository that you use in place of OWNER.
name: Physics in shards

on:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/physbench/action@main # With no inputs, it only installs physbench.
      - run: |
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/physbench"
          cmake --build build
      - run: >-
          physbench run all --engine-cmd mine=build/my_engine --no-timing
          --shard "$SHARD/3" --out "shards/$SHARD"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: OWNER/physbench/action@main
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: physbench merge shards/*/results.json --out merged
      - run: cat merged/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: physbench-report
          path: merged
