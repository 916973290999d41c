"""Builds a seeded model or SmolLM2 as a folder that WebLLM can load."""

import argparse
import shutil
from pathlib import Path

from . import tiny
from .library import compile_library
from .model_folder import write_config, write_json, write_weights
from .paths import SMOLLM2
from .shape import Shape, Weights
from .tokenizer import Tokenizer

CHATML: dict[str, object] = {
    "name": "chatml",
    "system_template": "<|im_start|>system\n{system_message}<|im_end|>\n",
    "system_message": "You are a careful assistant.",
    "roles": {"user": "<|im_start|>user", "assistant": "<|im_start|>assistant"},
    "role_templates": {"user": "{user_message}", "assistant": "{assistant_message}"},
    "seps": ["<|im_end|>\n"],
    "role_content_sep": "\n",
    "role_empty_sep": "\n",
    "stop_str": ["<|im_end|>"],
    "stop_token_ids": [2, 0],  # every model here numbers its special tokens alike
    "add_role_after_system_message": True,
}


def _write_model(folder: Path, shape: Shape, weights: Weights, shard_bytes: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    compile_library(shape, folder / "model.wasm")
    write_weights(folder, shape, weights, shard_bytes)
    write_config(folder, shape, CHATML, "byte_level")
    print(f"Wrote {folder}")


def build_seeded(folder: Path, shape: Shape) -> None:
    tokenizer = Tokenizer(shape.vocab)
    weights = tiny.make_weights(shape, tokenizer)
    tiny.require_useful(shape, weights, tokenizer)
    # Several shards, so that tests can interrupt a download.
    _write_model(folder, shape, weights, shard_bytes=32 << 10)
    write_json(folder / "tokenizer.json", tokenizer.as_json())


def build_smollm2() -> None:
    from . import smollm2  # needs packages that the tiny model does not

    shape = smollm2.load_shape()
    _write_model(SMOLLM2, shape, smollm2.load_weights(shape), shard_bytes=32 << 20)
    shutil.copyfile(smollm2.download("tokenizer.json"), SMOLLM2 / "tokenizer.json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=[*tiny.MODELS, "smollm2"])
    model = parser.parse_args().model
    if model == "smollm2":
        build_smollm2()
    else:
        build_seeded(*tiny.MODELS[model])
