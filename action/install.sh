#!/usr/bin/env bash
# usage: install.sh key                      prints a cache key for this source on this system
#        install.sh into PREFIX [ARCHIVE]    unpacks the archive, or else one built from this source
set -euo pipefail
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

print_key() {
  local digest
  digest=$(cd "$source_dir" && {
    cat /etc/os-release
    uname -m
    find CMakeLists.txt cmake adapters benchmarks custom_engine reports scenarios \
      -name node_modules -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 cat
  } | sha256sum)
  echo "key=physbench-${digest:0:32}"
}

unpack() {
  local prefix=$1 archive=$2
  if [[ -z $archive ]]; then
    [[ ! -x $prefix/bin/physbench ]] || return 0 # From the cache.
    archive=$("$source_dir/dev" archive)
  fi
  mkdir -p "$prefix"
  if [[ $archive == *://* ]]; then
    curl --fail --silent --show-error --location "$archive"
  else
    cat -- "$archive"
  fi | tar --extract --gzip --strip-components=1 --directory "$prefix"
}

case ${1:-} in
  key) print_key ;;
  into)
    unpack "$2" "${3:-}"
    command -v valgrind >/dev/null || "$source_dir/dev" install valgrind
    ;;
  *)
    sed -n '2,3s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
    ;;
esac
