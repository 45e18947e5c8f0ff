#!/usr/bin/env bash
# Uses the GitHub action's scripts on a scratch repository that holds the C++ example.
# usage: action_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
source_dir=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}

cpack --config "$2/CPackConfig.cmake" -G TGZ -B "$scratch/package" >/dev/null
"$source_dir/action/install.sh" into "$scratch/a prefix" "$scratch"/package/physbench-*.tar.gz
[[ $("$source_dir/action/install.sh" key) =~ ^key=physbench-[0-9a-f]{32}$ ]] || fail "no cache key"
PATH="$scratch/a prefix/bin:$PATH"

cp -r "$source_dir/examples/cpp-engine" "$scratch/engine"
cd "$scratch/engine"
cat >"a row.toml" <<'SCENE'
world = { steps = 60, bounds = [0, 0, 12, 5] }
body = [{ count = 20, position = ["0.5 + 0.55 * i", 1], circle = 0.25, friction = 0 }]
SCENE
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid
git init --quiet --initial-branch main

commit() {
  sed -i "$2" main.cpp
  git add --all
  git commit --quiet --allow-empty --message "$1"
  git tag "$1"
}
commit first ''
commit harmless '1s/$/ It is small./'
commit broken '1s/^/#error /'
commit mended '1s/^#error //'
commit slower 's/void step(double dt) override {/& for (volatile int i = 0; i < 900;) i = i + 1;/'
commit last '1s/$/ Really./'

export PHYSBENCH_BUILD="cmake -B build -G Ninja -DCMAKE_CXX_FLAGS=-O1 >/dev/null
cmake --build build"
export PHYSBENCH_WORKER_COMMAND=build/my_engine PHYSBENCH_SCENES="'a row.toml'"
export PHYSBENCH_OPTIONS="--time-threshold 10000" PHYSBENCH_OUT=$scratch/out
gate=$source_dir/action/gate.sh

# As in CI: a shallow clone, which lacks the base.
git clone --quiet --depth 1 --no-tags "file://$scratch/engine" "$scratch/clone"
code=0
(cd "$scratch/clone" && GITHUB_STEP_SUMMARY=$scratch/summary.md "$gate" "$(git -C ../engine rev-parse first)") ||
  code=$?
((code == 1)) || fail "a slowdown gave exit code $code"
grep -q 'instructions +' "$scratch/summary.md" || fail "the summary lacks the slowdown"

git bisect start last first >/dev/null
git bisect run "$gate" --bisect first
[[ $(git rev-parse refs/bisect/bad) == $(git rev-parse slower) ]] || fail "bisect blamed another commit"
git bisect log | grep -q "skip.*broken" || fail "the commit that does not build was not skipped"
[[ $(git worktree list | wc -l) == 1 ]] || fail "a work tree was left behind"
