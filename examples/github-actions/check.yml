# For an engine's own repository: gates a pull request against the branch that it targets. Both are
# built on one runner, so no stored figure can go stale. Copy it to .github/workflows/, and put the
# owner of the physbench repository that you use in place of OWNER.
name: Physics regressions

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4

      - uses: OWNER/physbench/action@main
        with:
          build: |
            cmake -B build -DCMAKE_BUILD_TYPE=Release
            cmake --build build
          worker: build/my_engine
          scenes: gate

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: physbench-check
          path: ${{ runner.temp }}/physbench-check
