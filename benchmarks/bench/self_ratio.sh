#!/usr/bin/env bash
# Times one engine against itself, where the true ratio is 1, to show how far this machine's
# timings can be trusted. A trial is good if its ratio is within 3% of 1, and its interval is no
# wider than ±5% and covers 1. Exits 1 if fewer than 9 in 10 are.
#
# usage: self_ratio.sh [--busy] [TRIALS [ENGINE [SCENE]]]
#   --busy keeps every other core busy meanwhile. PHYSBENCH names the program.
set -euo pipefail
physbench=${PHYSBENCH:-$(dirname "${BASH_SOURCE[0]}")/../../build/release/bin/physbench}
scratch=$(mktemp -d)
spinners=()
trap 'kill "${spinners[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT

if [[ ${1:-} == --busy ]]; then
  shift
  for ((core = 1; core < $(nproc); core++)); do
    sha256sum /dev/zero &
    spinners+=($!)
  done
fi
trials=${1:-20}
engine=${2:-box2d}

for ((trial = 1; trial <= trials; trial++)); do
  "$physbench" run "${3:-falling_circles}" --engine "a=$engine" --engine "b=$engine" \
    --out "$scratch/$trial" >/dev/null 2>"$scratch/log" || { cat "$scratch/log" >&2 && exit 3; }
done

python3 - "$scratch" "$trials" <<'PYTHON'
import json, sys

scratch, trials = sys.argv[1], int(sys.argv[2])
good, farthest, widest = 0, 0.0, 0.0
for trial in range(1, trials + 1):
    with open(f"{scratch}/{trial}/results.json", encoding="utf-8") as file:
        found = json.load(file)["results"][0]["timing"]["ratios"][0]
    ratio, low, high = found["ratio"], found["low"], found["high"]
    off, arm = abs(ratio - 1), max(ratio - low, high - ratio)
    farthest, widest = max(farthest, off), max(widest, arm)
    ok = off <= 0.03 and arm <= 0.05 and low <= 1 <= high
    good += ok
    print(f"{trial:3}  {ratio:.4f}  {low:.4f} to {high:.4f}  {'good' if ok else 'OFF'}")
print(f"ratios are off by at most {farthest:.1%}; the widest interval is ±{widest:.1%}")
print(f"{good} of {trials} trials are good")
sys.exit(0 if 10 * good >= 9 * trials else 1)
PYTHON
