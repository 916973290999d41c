#!/bin/sh
# Installs the rig's toolchain and PyTorch under .cache/rig if needed, then trains the built-in model.
set -eu

if [ $# -lt 1 ]; then
  echo "usage: $0 24.csv [--steps N]" >&2
  exit 2
fi
ranks=$(realpath "$1")
shift

cd "$(dirname "$0")/.."
. rig/toolchain.sh
install train/requirements.txt
install_emscripten

# Otherwise glibc hands every large tensor back to the system, and faults it in again at the next step.
export MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=4000000000
exec "$python" -m train "$ranks" "$@"
