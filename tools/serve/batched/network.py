"""One forward pass over pieces of many sequences, each with a KV cache of its own."""

from typing import Any

import torch
import transformers

from batched import int8

# A sequence's KV cache, and the range of its positions that this pass computes.
Span = tuple[torch.Tensor, int, int]


def _attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    _mask: None,
    *,
    spans: list[Span],
    scaling: float,
    **_: Any,
) -> tuple[torch.Tensor, None]:
    groups = query.shape[1] // key.shape[1]
    sizes = [end - start for _, start, end in spans]
    # The query heads that share a key head become further rows of it.
    queries = query[0].bfloat16().unflatten(0, (-1, groups)).transpose(1, 2).split(sizes, 1)
    fresh = torch.stack((key, value)).bfloat16().split(sizes, 3)
    outputs = []
    for (cache, start, end), rows, pairs in zip(spans, queries, fresh, strict=True):
        held = cache[module.layer_idx, :, :, :, :end]
        held[:, :, :, start:] = pairs
        mask = None
        if end - start > 1:
            mask = torch.ones(end - start, end).tril(start).bool().repeat_interleave(groups, 0)
        outputs.append(
            torch.nn.functional.scaled_dot_product_attention(
                rows.flatten(1, 2)[None], held[0], held[1], mask, scale=scaling
            )
        )
    return torch.cat(outputs, 2).unflatten(2, (-1, groups)).transpose(1, 2).float(), None


class Network:
    def __init__(self, folder: str) -> None:
        transformers.AttentionInterface.register("spans", _attend)
        self.model = transformers.AutoModelForCausalLM.from_pretrained(
            folder, dtype=torch.bfloat16, attn_implementation="spans"
        )
        int8.convert(self.model.requires_grad_(False))

    def new_cache(self, tokens: int) -> torch.Tensor:
        config = self.model.config
        width = self.model.model.layers[0].self_attn.head_dim
        shape = (config.num_hidden_layers, 2, 1, config.num_key_value_heads, tokens, width)
        return torch.empty(shape, dtype=torch.bfloat16)

    def logits(self, tokens: list[int], spans: list[Span]) -> torch.Tensor:
        """Return the logits that follow each span."""
        return self.model(
            input_ids=torch.tensor([tokens]),
            position_ids=torch.cat([torch.arange(start, end) for _, start, end in spans])[None],
            logits_to_keep=torch.tensor([end - start for _, start, end in spans]).cumsum(0) - 1,
            use_cache=False,
            spans=spans,
        ).logits[0]
