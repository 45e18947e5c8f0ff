#!/usr/bin/env bash
# Gets physbench in one of the ways that a user can, and uses it.
# usage: install_test.sh prefix|deb|archive|find_package|add_subdirectory SOURCE_DIR BUILD_DIR
set -euo pipefail
source_dir=$2
build_dir=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
prefix="$scratch/a prefix"

fail() {
  echo "$*" >&2
  exit 1
}

run_installed() {
  local as_user=()
  [[ $(id -u) != 0 ]] || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  ! grep -rlF -e "$source_dir/" -e "$build_dir/" "$1" || fail "these files refer to the checkout"
  mkdir -m 777 "$scratch/anywhere"
  cd "$scratch/anywhere"
  "${as_user[@]}" "$1/bin/physbench" run falling_circles stacking_tower --no-timing
  grep -q '"verdict": "pass"' physbench-out/results.json || fail "nothing passed"
  ! grep -q '"status": "crashed"' physbench-out/results.json || fail "an installed engine crashed"
  grep -q falling_circles physbench-out/report.html || fail "the page lacks the scene"
}

# The root holds the archive, the C and C++ run-time libraries, and nothing else.
run_in_bare_root() {
  local root=$scratch/root
  mkdir -p "$root"/{opt/moved,proc,dev,tmp}
  tar --extract --gzip --strip-components=1 --directory "$root/opt/moved" --file "$1"
  ldd "$build_dir/bin/physbench" | grep -oE '/[^ ]*/(ld-|lib(c|m|gcc_s|stdc\+\+)\.so)[^ ]*' |
    xargs cp --dereference --parents --target-directory "$root"
  touch "$root/dev/null"
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --map-root-user --mount --pid --fork sh -ec 'mount --bind /dev/null "$0/dev/null"
    mount -t proc proc "$0/proc"
    exec unshare --root "$0" /opt/moved/bin/physbench "$@"' "$root" \
    run falling_circles --no-timing --out /tmp/out
  for engine in minimal box2d chipmunk tuned; do
    grep -q "\"engine\": \"$engine\"" "$root/tmp/out/results.json" || fail "$engine did not run"
  done
  ! grep -q '"status": "crashed"' "$root/tmp/out/results.json" || fail "an engine crashed"
}

# Configures a game with every package hidden but those named, then builds and runs its parts.
use_parts() {
  local way=$1 parts=$2 wanted=$3 hidden=()
  for package in Box2D2 Box2D3 Chipmunk fmt hwy nlohmann_json; do
    [[ $package == "$wanted" ]] || hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
  done
  cmake -S "$source_dir/cmake/tests/consumer" -B "$scratch/$parts" -DPART="$parts" "$way" \
    "${hidden[@]}" --no-warn-unused-cli
  cmake --build "$scratch/$parts"
  "$scratch/$parts/game" </dev/null
}

play_platformer() {
  local game="$scratch/platformer"
  cmake -S "$source_dir/examples/platformer" -B "$game" -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build "$game"
  "$game/platformer" "$game/game.sav" | tee "$game/log"
  grep -q 'frame 60: at (4.0, -\?0.0), crouching' "$game/log" || fail "the hero is not in the tunnel"
  grep -q 'standing, with the coin' "$game/log" || fail "the hero did not ride the lift"
}

case $1 in
  prefix)
    cmake --install "$build_dir" --prefix "$prefix" >/dev/null
    run_installed "$prefix"
    ;;
  deb)
    cpack --config "$build_dir/CPackConfig.cmake" -G DEB -B "$scratch"
    depends=$(dpkg-deb --field "$scratch"/physbench_*.deb Depends)
    for package in libbox2d libchipmunk libbenchmark libfmt libstdc++; do
      [[ $depends == *"$package"* ]] || fail "$package is not among: $depends"
    done
    dpkg-deb --extract "$scratch"/physbench_*.deb "$prefix"
    run_installed "$prefix/usr"
    ;;
  archive)
    cpack --config "$build_dir/CPackConfig.cmake" -G TGZ -B "$scratch" >/dev/null
    run_in_bare_root "$scratch"/physbench-*.tar.gz
    ;;
  find_package)
    cmake --install "$build_dir" --prefix "$prefix" >/dev/null
    use_parts -DCMAKE_PREFIX_PATH="$prefix" minimal none
    use_parts -DCMAKE_PREFIX_PATH="$prefix" tuned hwy
    use_parts -DCMAKE_PREFIX_PATH="$prefix" worker none
    play_platformer
    ;;
  add_subdirectory)
    use_parts -DPHYSBENCH_SOURCE="$source_dir" minimal none
    use_parts -DPHYSBENCH_SOURCE="$source_dir" tuned hwy
    use_parts -DPHYSBENCH_SOURCE="$source_dir" worker nlohmann_json
    ;;
  *) fail "unknown way: $1" ;;
esac
