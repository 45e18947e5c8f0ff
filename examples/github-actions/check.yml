# Gates a pull request against the branch that it targets. Both are built on one runner, so no
# stored figure can go stale. Copy it to .github/workflows/.
name: Physics regressions

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          path: new
      - uses: actions/checkout@v4
        with:
          path: old
          ref: ${{ github.event.pull_request.base.sha }}

      - name: Build both
        run: |
          old/dev build
          new/dev build

      - name: Check
        run: new/build/release/bin/physbench check --against old/build/release/bin/physbench --out check-out

      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('check-out/report.md') != '' }}
        run: cat check-out/report.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: physbench-check
          path: check-out
