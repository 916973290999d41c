# Sourced from tools/. It sets $python, in a virtual environment with TVM.
cache=$(dirname "$PWD")/.cache/rig
python=$cache/venv/bin/python

install() { "$python" -m pip install --quiet --disable-pip-version-check -r "$1"; }

install_emscripten() {
  [ ! -x "$cache/emscripten/bin/em++" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo 'Building needs micromamba on PATH, to install Emscripten.' >&2
    exit 1
  fi
  micromamba create --quiet --yes --prefix "$cache/emscripten" --override-channels \
    --channel conda-forge emscripten=4.0.9 binaryen=117 clang=21.1.8 lld=21.1.8
}

[ -x "$python" ] || python3 -m venv "$cache/venv"
install rig/requirements.txt
