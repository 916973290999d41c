#!/bin/sh
# Installs the toolchain under .cache/rig if needed, then builds or checks a model.
set -eu

action=${1:-build}
model=${2:-tiny}
case "$action $model" in
  'build tiny' | 'build wide' | 'build smollm2' | 'check tiny' | 'check wide' | 'check smollm2') ;;
  'replies smollm2') ;;
  *)
    echo "usage: $0 [build|check] [tiny|wide|smollm2], or $0 replies smollm2" >&2
    exit 2
    ;;
esac

cd "$(dirname "$0")/.."
. rig/toolchain.sh
[ "$model" != smollm2 ] || install rig/requirements-smollm2.txt
[ "$action" != build ] || install_emscripten

exec "$python" -m "rig.$action" "$model"
