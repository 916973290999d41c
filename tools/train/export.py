"""Saves trained weights as a folder that both WebLLM and the CPU runtime read."""

import json
from dataclasses import asdict

import torch

from rig.model_folder import write_config, write_json, write_weights
from rig.paths import BUILT_IN, REPOSITORY

from .llama import SHAPE, Tensors, logits
from .vocabulary import END, IDS, encode, tokenizer_json

REFERENCE = REPOSITORY / "tests" / "fixtures" / "built-in-logits.json"
REFERENCE_PROMPTS = ("24 from 3 3 8 8?", "87 from 2 5 7 11 13? How?", "6 from -3 8/3 240? How?240")
WEIGHT_LIMIT = 4_000_000

# A prompt is the user's message and nothing else.
BARE_TEMPLATE: dict[str, object] = {
    "name": "bare",
    "system_template": "{system_message}",
    "system_message": "",
    "roles": {"user": "", "assistant": ""},
    "seps": [""],
    "role_content_sep": "",
    "role_empty_sep": "",
    "stop_str": [],
    "stop_token_ids": [IDS[END]],
}


def _reference(weights: Tensors, prompt: str) -> dict[str, object]:
    tokens = encode(prompt)
    visible = torch.ones(1, len(tokens), len(tokens), dtype=torch.bool).tril()
    last = logits(weights, torch.tensor([tokens]), visible)[0, -1]
    return {"prompt": prompt, "tokens": tokens, "logits": [round(x, 4) for x in last.tolist()]}


def export(trained: Tensors) -> None:
    weights = {name: t.bfloat16().float().numpy() for name, t in trained.items()}
    write_weights(BUILT_IN, SHAPE, weights, shard_bytes=WEIGHT_LIMIT)
    write_config(BUILT_IN, SHAPE, BARE_TEMPLATE, "byte_fallback")
    write_json(BUILT_IN / "tokenizer.json", tokenizer_json())
    write_json(BUILT_IN / "shape.json", asdict(SHAPE))
    saved = {name: torch.from_numpy(values) for name, values in weights.items()}
    REFERENCE.write_text(json.dumps([_reference(saved, text) for text in REFERENCE_PROMPTS]) + "\n")
