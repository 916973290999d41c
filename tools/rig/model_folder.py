"""Writes the weights and settings that WebLLM downloads for a model."""

import json
from pathlib import Path

import numpy as np

from .shape import CONTEXT_WINDOW, PREFILL_CHUNK, Floats, Shape, Weights


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def to_bfloat16(values: Floats) -> Floats:
    """Drops the bits that a shard cannot hold."""
    return (values.view(np.uint32) & np.uint32(0xFFFF0000)).view(np.float32)


def _pack(name: str, values: Floats, dims: tuple[int, ...]) -> bytes:
    if values.shape != dims:
        raise ValueError(f"{name} has the shape {values.shape}, not {dims}")
    if not np.array_equal(values, to_bfloat16(values)):
        raise ValueError(f"{name} would lose precision as bfloat16")
    return (values.view(np.uint32) >> 16).astype("<u2").tobytes()


def write_weights(folder: Path, shape: Shape, weights: Weights, shard_bytes: int) -> None:
    """Stores weights as bfloat16, which WebLLM widens to f32 as it loads them."""
    shards: list[tuple[bytearray, list[object]]] = []
    for name, dims in shape.weight_shapes().items():
        packed = _pack(name, weights[name], dims)
        if not shards or len(shards[-1][0]) + len(packed) > shard_bytes:
            shards.append((bytearray(), []))
        data, records = shards[-1]
        place = {"byteOffset": len(data), "nbytes": len(packed)}
        records.append(
            {"name": name, "shape": dims, "dtype": "float32", "format": "f32-to-bf16", **place}
        )
        data.extend(packed)

    for stale in folder.glob("params_shard_*.bin"):
        stale.unlink()
    index = []
    for number, (data, records) in enumerate(shards):
        path = folder / f"params_shard_{number}.bin"
        path.write_bytes(data)
        index.append(
            {"dataPath": path.name, "format": "raw-shard", "nbytes": len(data), "records": records}
        )
    totals = {"ParamSize": len(weights), "ParamBytes": sum(w.nbytes for w in weights.values())}
    write_json(folder / "tensor-cache.json", {"metadata": totals, "records": index})


def write_config(
    folder: Path, shape: Shape, template: dict[str, object], token_spelling: str
) -> None:
    """`token_spelling` tells grammars how to turn tokens back into bytes."""
    config = {
        "model_type": "llama",
        "quantization": "q0f32",
        "vocab_size": shape.vocab,
        "context_window_size": CONTEXT_WINDOW,
        "sliding_window_size": -1,
        "attention_sink_size": -1,
        "prefill_chunk_size": PREFILL_CHUNK,
        "temperature": 1.0,
        "top_p": 1.0,
        "presence_penalty": 0.0,
        "frequency_penalty": 0.0,
        "repetition_penalty": 1.0,
        "tokenizer_files": ["tokenizer.json"],
        "tokenizer_info": {
            "token_postproc_method": token_spelling,
            "prepend_space_in_encode": False,
            "strip_space_in_decode": False,
        },
        "conv_template": template,
    }
    write_json(folder / "mlc-chat-config.json", config)
