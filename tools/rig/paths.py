"""Where the rig reads and writes."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
FIXTURE = REPOSITORY / "tests" / "fixtures" / "rig"
CACHE = REPOSITORY / ".cache" / "rig"
EMSCRIPTEN = CACHE / "emscripten"
WIDE = CACHE / "wide"
SMOLLM2 = CACHE / "smollm2-135m"
BUILT_IN = REPOSITORY / "src" / "models" / "built-in" / "files"
