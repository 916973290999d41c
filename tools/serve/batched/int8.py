"""Linear layers in 8 bits, for oneDNN's integer matrix product."""

from collections.abc import Callable

import torch

BLOCK = 64
# oneDNN compiles a kernel for each number of rows, so the rows are padded to a multiple of this.
ROW_STEP = 8
ZERO_POINT = 128

Linear = Callable[[torch.Tensor], torch.Tensor]


def _hadamard() -> torch.Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < BLOCK:
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]))
    return matrix / BLOCK**0.5


ROTATION = _hadamard()


def _quantise(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Return each row as whole numbers, and its scale.

    A few channels are far larger than the rest, and would use up the 8 bits. Rotating
    weights and inputs alike spreads them out and leaves the product as it was (QuaRot).
    """
    rotated = (rows.reshape(-1, BLOCK) @ ROTATION).view(rows.shape)
    scales = rotated.abs().amax(-1, keepdim=True).clamp_(min=1e-12) / 127
    return rotated.div_(scales).round_(), scales


def linear(weight: torch.Tensor, bias: torch.Tensor | None) -> Linear:
    whole, weight_scales = _quantise(weight.float())
    packed = torch.ops.onednn.qlinear_prepack(whole.to(torch.int8), [64, weight.shape[1]])
    weight_scales = weight_scales.flatten()
    zero_points = torch.zeros(len(weight), dtype=torch.long)

    def forward(given: torch.Tensor) -> torch.Tensor:
        rows, scales = _quantise(given.flatten(0, -2))
        count, width = rows.shape
        padded = torch.zeros(count + -count % ROW_STEP, width, dtype=torch.uint8)
        padded[:count] = rows.add_(ZERO_POINT)
        product = torch.ops.onednn.qlinear_pointwise(
            *(padded, 1.0, ZERO_POINT, packed, weight_scales, zero_points),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        result = product[:count].mul_(scales).view(*given.shape[:-1], -1)
        return result if bias is None else result.add_(bias)

    return forward


def convert(model: torch.nn.Module) -> None:
    """Give every linear layer 8-bit weights, and run the rest in 32 bits."""
    for module in model.modules():
        if isinstance(module, torch.nn.Linear):
            module.forward = linear(module.weight, module.bias)
            module.weight = None
    model.float()
