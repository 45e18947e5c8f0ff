#!/usr/bin/env bash
# usage: gate.sh [--bisect] BASE
# Builds a physics engine's worker at the commit BASE and at HEAD, and checks HEAD against BASE.
# With --bisect it suits `git bisect run`: a commit that cannot be built or measured is skipped.
#
#   PHYSBENCH_BUILD           shell commands that build the worker, from the repository's root
#   PHYSBENCH_WORKER_COMMAND  the command that starts it, from there
#   PHYSBENCH_SCENES          what to run (default: gate)
#   PHYSBENCH_OPTIONS         more options for physbench check, quoted as for a shell
#   PHYSBENCH_OUT             the folder for the reports (default: physbench-check)
set -euo pipefail

bisect=false
[[ ${1:-} != --bisect ]] || { bisect=true && shift; }

# To git bisect, 125 is "skip this commit", and more than 127 is "stop".
quit() {
  local code=$1 when_bisecting=$2
  echo "gate.sh: $3" >&2
  [[ -z ${GITHUB_STEP_SUMMARY:-} ]] || printf '# physbench\n\n%s\n' "$3" >>"$GITHUB_STEP_SUMMARY"
  $bisect && exit "$when_bisecting"
  exit "$code"
}

[[ $# == 1 && -n $1 ]] || quit 2 255 "Name the commit to gate against."
[[ -n ${PHYSBENCH_WORKER_COMMAND:-} ]] || quit 2 255 "Give the command that starts the worker."
physbench=$(command -v physbench) || quit 2 255 "physbench is not on PATH."
prefix=$(dirname "$(dirname "$(realpath "$physbench")")")
export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
out=${PHYSBENCH_OUT:-physbench-check}

# A checkout in CI is often shallow, and lacks the base.
base=$(git rev-parse --quiet --verify --end-of-options "$1^{commit}") ||
  { git fetch --quiet --depth=1 --end-of-options origin "$1" && base=$(git rev-parse FETCH_HEAD); } ||
  quit 2 255 "The base commit was not found."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; git worktree prune' EXIT

# Each side is built in a fresh tree, and their paths are of one length, so that neither stale files
# nor the layout of memory tell them apart.
build() {
  local tree=$scratch/$1
  git worktree add --quiet --detach "$tree" "$2" &&
    git -C "$tree" submodule --quiet update --init --recursive &&
    (cd "$tree" && bash -euo pipefail -c "${PHYSBENCH_BUILD:-}") >&2 &&
    printf '#!/usr/bin/env bash\ncd %q && exec %s\n' "$tree" "$PHYSBENCH_WORKER_COMMAND" >"$tree.sh" &&
    chmod +x "$tree.sh"
}
build new HEAD || quit 3 125 "This commit does not build."
build old "$base" || quit 3 255 "The base commit does not build."

mapfile -d '' arguments < <(xargs -r printf '%s\0' <<<"${PHYSBENCH_SCENES:-gate} ${PHYSBENCH_OPTIONS:-}")
touch "$scratch/started"
code=0
"$physbench" check "${arguments[@]}" --out "$out" --against-engine old \
  --engine-cmd "old='$scratch/old.sh'" --engine-cmd "new='$scratch/new.sh'" || code=$?

case $code in
  0 | 1 | 3) [[ $out/report.md -nt $scratch/started ]] || quit 3 125 "Nothing could be measured." ;;
  *) quit "$code" 255 "physbench check ended with exit code $code." ;;
esac
[[ -z ${GITHUB_STEP_SUMMARY:-} ]] || cat "$out/report.md" >>"$GITHUB_STEP_SUMMARY"
$bisect && ((code == 3)) && exit 125
exit "$code"
