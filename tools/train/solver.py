"""Exhaustive search in exact fractions. It labels training data, and no search ever uses it."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .vocabulary import WHOLE_NUMBERS

# [..., number, (numerator, denominator)]. The denominator is 0 after a division by zero.
States = NDArray[np.int64]
Doubles = NDArray[np.float64]
Hand = tuple[int, ...]
Move = tuple[int, str, int]

TARGETS = 100
# How much a step counts for, by its result. A whole number of one token counts for 1.
LARGE, FRACTION, NEGATIVE = 0.1, 0.03, 0.01


def states_of(hands: Iterable[Hand]) -> States:
    numerators = np.array(list(hands), dtype=np.int64)
    return np.stack([numerators, np.ones_like(numerators)], axis=-1)


@cache
def moves(count: int) -> list[Move]:
    """Places in a rising state. Sums and products have one spelling, with the larger first."""
    return [
        move
        for low, high in combinations(range(count), 2)
        for move in (*((high, sign, low) for sign in "+-*/"), (low, "-", high), (low, "/", high))
    ]


def children(states: States) -> States:
    """The state after each move, as [state, move, ...], with the move's result last."""
    count = states.shape[1]
    left, signs, right = (list(column) for column in zip(*moves(count), strict=True))
    a, b, c, d = (states[:, side, part] for side in (left, right) for part in (0, 1))
    is_sign = [np.array(signs) == sign for sign in "+-*"]
    numerator = np.select(is_sign, [a * d + c * b, a * d - c * b, a * c], a * d)
    denominator = np.where(np.array(signs) == "/", b * c * (d != 0), b * d)
    result = np.stack([numerator, denominator], axis=-1) * np.sign(denominator)[..., None]
    rest = [[at for at in range(count) if at not in (i, j)] for i, _, j in moves(count)]
    return np.concatenate([states[:, np.array(rest, dtype=int)], result[:, :, None]], axis=2)


def tidy(states: States) -> States:
    """In lowest terms and rising order, as the task writes a state."""
    reduced = states // np.gcd(states[..., :1], states[..., 1:])
    order = np.argsort(reduced[..., 0] / reduced[..., 1], axis=-1)
    return np.take_along_axis(reduced, order[..., None], axis=-2)


def _whole(numbers: States) -> States:
    """Each number if it is whole, and otherwise -1."""
    numerator, denominator = numbers[..., 0], numbers[..., 1]
    quotient, remainder = np.divmod(numerator, np.maximum(denominator, 1))
    return np.where((remainder == 0) & (denominator > 0), quotient, -1)


def _codes(states: States) -> States:
    numbers = np.sort(np.minimum(_whole(states), TARGETS) + 1, axis=-1)
    codes: States = numbers @ (TARGETS + 2) ** np.arange(states.shape[-2])
    return codes


class Solver:
    """No path that it counts passes through a held-out hand, so no label says anything of one."""

    def __init__(self, held_out: Iterable[Hand]) -> None:
        hands = list(held_out)
        self._held_out = {
            count: _codes(states_of(hand for hand in hands if len(hand) == count))
            for count in set(map(len, hands))
        }

    def holds_out(self, states: States) -> NDArray[np.bool_]:
        if states.shape[-2] not in self._held_out:
            return np.zeros(states.shape[:-2], dtype=bool)
        return np.isin(_codes(states), self._held_out[states.shape[-2]])

    def plainness(self, after: States) -> Doubles:
        """For each of `children`, how much its move counts for. Never 0 if it may be taken."""
        result = after[..., -1, :]
        whole = _whole(result)
        cases = [result[..., 1] == 0, result[..., 0] < 0, whole < 0, whole >= WHOLE_NUMBERS]
        plainness = np.select(cases, [0, NEGATIVE, FRACTION, LARGE], 1.0)
        plainness[self.holds_out(after)] = 0
        return plainness

    def ease(self, states: States) -> Doubles:
        """As [state, first move, target]: the solutions, each counted by its steps' plainness."""
        size = len(states) * len(moves(states.shape[1]))
        after = children(states)
        weights, origins = self.plainness(after).ravel(), np.arange(size)
        while True:
            reached = after.reshape(-1, *after.shape[2:])
            if reached.shape[1] == 1:
                break
            after = children(reached)
            weights = (weights[:, None] * self.plainness(after)).ravel()
            origins = origins.repeat(after.shape[1])
        made = _whole(reached[:, 0])
        hits = (made >= 0) & (made < TARGETS)
        sums = np.bincount(origins[hits] * TARGETS + made[hits], weights[hits], size * TARGETS)
        return sums.reshape(len(states), -1, TARGETS).astype(np.float64)
