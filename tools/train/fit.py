"""The training loop."""

import time
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn import functional

from .examples import Example
from .llama import SHAPE, Parameters, Tensors, logits

ROWS, ROW_TOKENS = 48, 48
MATRIX_RATE, OTHER_RATE = 0.008, 0.004
MOMENTUM, WEIGHT_DECAY = 0.95, 0.02
WARM_UP_STEPS = 100
REPORT_EVERY = 200

Batch = tuple[Tensor, Tensor, Tensor]


def batches(examples: Iterator[Example]) -> Iterator[Batch]:
    """Packs several examples into each row. Gives tokens, what each may attend to, and labels."""
    example = next(examples)
    while True:
        tokens, owners, places = [], [], []
        chances: list[float] = []
        for row in range(ROWS):
            filled = 0
            while filled + len(example.tokens) <= ROW_TOKENS:
                tokens += example.tokens
                owners += [filled] * len(example.tokens)
                for at, label in example.labels.items():
                    places += [(row, filled + at, token) for token in label]
                    chances += label.values()
                filled += len(example.tokens)
                example = next(examples)
            tokens += [0] * (ROW_TOKENS - filled)
            owners += [filled] * (ROW_TOKENS - filled)
        labels = torch.zeros(ROWS, ROW_TOKENS, SHAPE.vocab)
        labels[tuple(torch.tensor(places).T)] = torch.tensor(chances)
        owner = torch.tensor(owners).view(ROWS, ROW_TOKENS)
        visible = (owner[:, :, None] == owner[:, None, :]).tril()
        yield torch.tensor(tokens).view(ROWS, ROW_TOKENS), visible, labels


def loss_of(weights: Tensors, tokens: Tensor, visible: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy a labelled position."""
    scores = functional.log_softmax(logits(weights, tokens, visible), dim=-1)
    return -(labels * scores).sum() / labels.sum()


def _orthogonal(matrix: Tensor) -> Tensor:
    """Muon's Newton-Schulz steps (Jordan et al. 2024). PyTorch's are in slow bfloat16."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T * (matrix.shape[0] / matrix.shape[1]) ** 0.5
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.7750 * gram + 2.0315 * gram @ gram) @ x
    return x


def fit(examples: Iterator[Example], steps: int) -> Tensors:
    """Muon trains the layers' matrices, and Adam the rest. Both rates fall to 0 in a line."""
    parameters = Parameters()
    others = (parameters.tables | parameters.norms).values()
    adam = torch.optim.Adam(others, betas=(0.9, 0.99))
    momenta = [(matrix, torch.zeros_like(matrix)) for matrix in parameters.matrices.values()]
    compiled = torch.compile(loss_of)
    started, losses = time.monotonic(), 0.0
    for step, batch in zip(range(1, steps + 1), batches(examples), strict=False):
        loss = compiled(parameters.weights(), *batch)
        loss.backward()
        pace = min(step / WARM_UP_STEPS, 1 - (step - 1) / steps)
        adam.param_groups[0]["lr"] = OTHER_RATE * pace
        adam.step()
        adam.zero_grad()
        with torch.no_grad():
            for matrix, momentum in momenta:
                momentum.lerp_(matrix.grad, 1 - MOMENTUM)
                update = _orthogonal(matrix.grad.lerp(momentum, MOMENTUM))
                matrix -= MATRIX_RATE * pace * (update + WEIGHT_DECAY * matrix)
                matrix.grad = None
        losses += loss.item()
        if step % REPORT_EVERY == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"Step {step}: loss {losses / REPORT_EVERY:.4f}, {minutes:.1f} min", flush=True)
            losses = 0.0
    return {name: tensor.detach() for name, tensor in parameters.weights().items()}
