"""How the server in batched/ is started."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

from llama_server import Settings
from toolchain import CONVERTER, program

# A pass is thousands of short operations, so threads spin for a moment between them, and
# freed memory is kept, in huge pages.
TUNING = {
    "KMP_BLOCKTIME": "1",
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864"
    ":glibc.malloc.mmap_threshold=12582912",
}


def become(settings: Settings) -> NoReturn:
    """Replace this process, so that signals reach the server itself."""
    python = str(program(CONVERTER, "python"))
    os.chdir(Path(__file__).parent)
    arguments = ["-E", "-s", "-B", "-m", "batched", json.dumps(asdict(settings))]
    os.execve(python, [python, *arguments], {**TUNING, **os.environ})
