name: physbench gate
description: Fails a pull request that makes a 2D physics engine behave worse or cost more than its base.

inputs:
  build:
    description: >-
      The shell commands that build your worker. They run at the root of a fresh checkout of each
      side, where find_package(physbench) works. With none, the action only installs physbench.
    default: ""
  worker:
    description: The command that starts your worker, from the same folder.
    default: ""
  scenes:
    description: Scenes, suites, files and folders, apart by spaces.
    default: gate
  options:
    description: More options for physbench check, such as --accept FILE or --fail-on large.
    default: ""
  base:
    description: The commit to gate against.
    default: ${{ github.event.pull_request.base.sha }}
  archive:
    description: >-
      The path or URL of a physbench-VERSION-Linux.tar.gz. With none, physbench is built from this
      action's own source, and cached.
    default: ""

outputs:
  report:
    description: The folder with report.html, report.md, junit.xml and results.json.
    value: ${{ runner.temp }}/physbench-check

runs:
  using: composite
  steps:
    - id: source
      if: inputs.archive == ''
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/install.sh" key >> "$GITHUB_OUTPUT"

    - if: inputs.archive == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/physbench
        key: ${{ steps.source.outputs.key }}

    - shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
      run: |
        "$GITHUB_ACTION_PATH/install.sh" into "$RUNNER_TEMP/physbench" "$ARCHIVE"
        echo "$RUNNER_TEMP/physbench/bin" >> "$GITHUB_PATH"

    - if: inputs.build != '' || inputs.worker != ''
      shell: bash
      env:
        PHYSBENCH_BUILD: ${{ inputs.build }}
        PHYSBENCH_WORKER_COMMAND: ${{ inputs.worker }}
        PHYSBENCH_SCENES: ${{ inputs.scenes }}
        PHYSBENCH_OPTIONS: ${{ inputs.options }}
        PHYSBENCH_OUT: ${{ runner.temp }}/physbench-check
        BASE: ${{ inputs.base }}
      run: |
        "$GITHUB_ACTION_PATH/gate.sh" "$BASE"
