"""From a model's name to its weights: download, convert to GGUF, quantise."""

import os
import shutil
import subprocess
from pathlib import Path

import cache
from console import ServeError, run, say
from hub_download import EXIT_REFUSED
from toolchain import CONVERTER, program

QUANTS = ("q4_0", "q4_k_m", "q8_0", "f16")


class RefusedError(ServeError):
    """The hub was reached and will not give us this model."""

    def __init__(self, model: str, reason: str) -> None:
        super().__init__(f"cannot get {model}: {reason}")
        self.reason = reason


def gguf(model: str, quant: str) -> Path:
    """Return the model's file at this quantisation, building it if need be."""
    folder = cache.ROOT / "models" / model
    target = folder / f"{quant}.gguf"
    if target.is_file():
        return target
    if quant == "f16":
        source = folder / "source"
        _download(model, source)
        _convert(model, source, target)
        # Every quantisation starts from the f16 file, so these are dead weight.
        shutil.rmtree(source)
    else:
        _quantise(gguf(model, "f16"), quant, target)
    return target


def safetensors(model: str) -> Path:
    """Return the folder of the model as it was published, downloading it if need be."""
    target = cache.ROOT / "models" / model / "safetensors"
    if not target.is_dir():
        source = target.with_name("source")
        _download(model, source)
        source.rename(target)
    return target


def _download(model: str, folder: Path) -> None:
    python = program(CONVERTER, "python")
    say(f"downloading {model}")
    result = subprocess.run(
        [python, "-I", Path(__file__).with_name("hub_download.py"), model, folder],
        # HF_HOME stays as it is, because the user's access token lives there.
        env={**os.environ, "HF_XET_CACHE": str(cache.ROOT / "xet")},
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    reason = result.stdout.strip() or f"exit {result.returncode}"
    if result.returncode == EXIT_REFUSED:
        raise RefusedError(model, reason)
    if result.returncode != 0:
        raise ServeError(f"downloading {model} failed: {reason}")


def _convert(model: str, source: Path, target: Path) -> None:
    python = program(CONVERTER, "python")
    script = program(CONVERTER, "convert_hf_to_gguf.py")
    with cache.staged(target) as scratch:
        run(
            f"converting {model} to GGUF",
            [
                *(python, "-I", script, source, "--model-name", model),
                *("--outtype", "f16", "--outfile", scratch),
            ],
        )


def _quantise(source: Path, quant: str, target: Path) -> None:
    quantize = program(CONVERTER, "llama-quantize")
    with cache.staged(target) as scratch:
        run(f"quantising to {quant}", [quantize, source, scratch, quant])
