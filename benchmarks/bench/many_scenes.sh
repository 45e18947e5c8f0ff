#!/usr/bin/env bash
# Runs 100 tiny scenes and then 1,000, which should take about ten times as long.
# Exits 1 if they take over 15 times as long. Needs physbench on PATH.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

milliseconds_for() {
  local count=$1 start
  mkdir "$folder/$count"
  for ((i = 0; i < count; i++)); do
    printf 'world = { steps = 10 }\n[[body]]\ncircle = 0.25\n' >"$folder/$count/scene_$i.toml"
  done
  start=$(date +%s%3N)
  physbench run "$folder/$count" --engine box2d --no-timing --out "$folder/out-$count" >/dev/null ||
    return
  echo $(($(date +%s%3N) - start))
}

few=$(milliseconds_for 100)
many=$(milliseconds_for 1000)
echo "100 scenes: $few ms; 1,000 scenes: $many ms"
((many <= 15 * few))
