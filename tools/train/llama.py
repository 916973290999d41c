"""The rig's Llama, in PyTorch."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from rig.shape import Shape

from .vocabulary import NUMBERS, TOKENS, WHOLE_NUMBERS

SHAPE = Shape(
    vocab=len(TOKENS),
    hidden=128,
    intermediate=384,
    layers=6,
    heads=8,
    kv_heads=8,
    head_dim=16,
    rope_theta=100.0,  # a prompt has about ten tokens
    norm_epsilon=1e-5,
    tied_head=False,
)

PERIODS = (*range(2, 14), 17, 25, 40, 64, 100, 200, 400)
PRIMES = (2, 3, 5, 7, 11, 13)

Tensors = dict[str, Tensor]


def logits(weights: Tensors, tokens: Tensor, visible: Tensor) -> Tensor:
    """`tokens` is [row, position], and `visible` says which positions each may attend to."""
    rows, length = tokens.shape
    half = SHAPE.head_dim // 2
    angles = torch.outer(torch.arange(length), SHAPE.rope_theta ** (-torch.arange(half) / half))
    cos, sin = angles.cos(), angles.sin()

    def norm(x: Tensor, name: str) -> Tensor:
        return functional.rms_norm(x, (SHAPE.hidden,), weights[name], SHAPE.norm_epsilon)

    def rotate(x: Tensor) -> Tensor:
        first, second = x.chunk(2, dim=-1)
        return torch.cat([first * cos - second * sin, second * cos + first * sin], dim=-1)

    x = functional.embedding(tokens, weights["embed"])
    for layer in range(SHAPE.layers):
        fused = norm(x, f"{layer}.attention_norm") @ weights[f"{layer}.qkv"].T
        q, k, v = fused.view(rows, length, 3, SHAPE.heads, -1).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(rotate(q), rotate(k), v, visible[:, None])
        x = x + mixed.transpose(1, 2).flatten(2) @ weights[f"{layer}.out"].T
        gate, up = (norm(x, f"{layer}.mlp_norm") @ weights[f"{layer}.gate_up"].T).chunk(2, dim=-1)
        x = x + (functional.silu(gate) * up) @ weights[f"{layer}.down"].T
    return norm(x, "norm") @ weights["head"].T


def _features(number: int) -> list[float]:
    """Sums turn the waves, and products add up the logarithms and the prime factors."""
    size = math.log(number + 0.5)
    turns = [2 * math.pi * number / period for period in PERIODS] + [size * 2**n for n in range(4)]
    factors = [sum(number % prime**power == 0 for power in (1, 2, 3, 4)) for prime in PRIMES]
    return [*map(math.cos, turns), *map(math.sin, turns), *factors, size - 3, number / 50 - 1]


def _token_features() -> Tensor:
    """One column a word or number, whatever its space, and then what the numbers have in common."""
    words = len(TOKENS) - len(NUMBERS)
    common = torch.tensor([_features(number) for number in range(WHOLE_NUMBERS)]) / 4
    numbers = torch.cat([torch.eye(WHOLE_NUMBERS), common], dim=1).repeat(2, 1)
    spaced = torch.eye(2).repeat_interleave(WHOLE_NUMBERS, dim=0)
    return torch.block_diag(torch.eye(words), torch.cat([numbers, spaced], dim=1))


class Parameters:
    """
    What is trained. The token tables are trained as maps from each token's features, which spares
    the model finding out that 7 follows 6. They are saved as plain tables.
    """

    def __init__(self) -> None:
        self.features = _token_features()
        shapes = SHAPE.weight_shapes()
        columns = self.features.shape[1]
        self.tables = {
            "embed": torch.randn(columns, SHAPE.hidden) * 0.5,
            "head": torch.zeros(columns, SHAPE.hidden),
        }
        self.norms = {name: torch.ones(dims) for name, dims in shapes.items() if len(dims) == 1}
        self.matrices = {
            name: torch.randn(dims)
            / math.sqrt(dims[1])
            * (0 if name.endswith(("out", "down")) else 1)
            for name, dims in shapes.items()
            if name not in self.tables | self.norms
        }
        for tensor in (self.tables | self.norms | self.matrices).values():
            tensor.requires_grad_()

    def weights(self) -> Tensors:
        tables = {name: self.features @ table for name, table in self.tables.items()}
        return tables | self.norms | self.matrices
