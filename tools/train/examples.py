"""Turns puzzles into labelled token sequences, from the states that a search would meet."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .hands import COUNTS, all_hands
from .solver import TARGETS, Doubles, Hand, Solver, States, children, moves, states_of, tidy
from .vocabulary import END, IDS, STEP_SUFFIX, encode, step, verdict_prompt

# Puzzles dealt in a round, by their count of cards.
DEALT = {2: 10, 3: 60, 4: 500, 5: 1000}
# The rest of the targets are uniform from 0 to 99.
SHARE_OF_24 = {2: 0.0, 3: 0.0, 4: 0.2, 5: 0.02}
# By the count of numbers: the share of states on a solution that become examples.
KEPT = {1: 0.05, 2: 0.3, 3: 1.0, 4: 1.0, 5: 0.5}
# For each of those, the chance of also taking it with a nearby target, and a random child of it.
NEAR_MISSES, DETOURS = 0.5, 0.5
NEARBY = (-4, -3, -2, -1, 1, 2, 3, 4)

Integers = NDArray[np.int64]


class Example(NamedTuple):
    tokens: list[int]
    # By position, the chance of each token that may come next.
    labels: dict[int, dict[int, float]]


class Examples:
    """An endless stream, which is the same for the same seed."""

    def __init__(self, held_out: set[Hand], seed: int) -> None:
        self.random = np.random.RandomState(seed)
        self.solver = Solver(held_out)
        self.hands = {
            count: states_of(hand for hand in all_hands(count) if hand not in held_out)
            for count in COUNTS
        }
        # Five cards take too long to solve anew each time.
        self.ease_of_five = np.stack(
            [self.solver.ease(hand[None])[0].astype(np.float32) for hand in self.hands[5]]
        )

    def __iter__(self) -> Iterator[Example]:
        while True:
            examples = list(self._round())
            yield from (examples[index] for index in self.random.permutation(len(examples)))

    def _round(self) -> Iterator[Example]:
        """Deals puzzles, and follows one solution of each down to its last step."""
        random = self.random
        on_path: list[tuple[States, Integers]] = []
        for count in reversed(COUNTS):
            dealt = random.randint(len(self.hands[count]), size=DEALT[count])
            is_24 = random.rand(len(dealt)) < SHARE_OF_24[count]
            goals = np.where(is_24, 24, random.randint(TARGETS, size=len(dealt)))
            on_path.append((self.hands[count][dealt], goals))
            states, targets = (np.concatenate(part) for part in zip(*on_path, strict=True))
            ease = self.ease_of_five[dealt] if count == 5 else self.solver.ease(states)
            right = ease[np.arange(len(states)), :, targets]

            kept = self._some(len(states), KEPT[count])
            yield from self._label(states[kept], targets[kept], right[kept])
            if count < 5:
                missed = kept[self._some(len(kept), NEAR_MISSES)]
                nearby = (targets[missed] + random.choice(NEARBY, len(missed))) % TARGETS
                yield from self._label(states[missed], nearby, ease[missed, :, nearby])
            if count > 2:
                yield from self._detours(states, targets)
                solvable = right.any(axis=1)
                on_path = [(self._move(states[solvable], right[solvable]), targets[solvable])]
        yield from self._endings(states, targets)

    def _endings(self, pairs: States, targets: Integers) -> Iterator[Example]:
        """Some methods ask for a verdict on the last number too."""
        some = self._some(len(pairs), KEPT[1])
        ends = self._move(pairs[some], self.solver.plainness(children(pairs[some])))
        for end, target in zip(ends.tolist(), targets[some].tolist(), strict=True):
            for state in (end, [[target, 1]]):
                yield _verdict(state, target, state == [[target, 1]])

    def _detours(self, states: States, targets: Integers) -> Iterator[Example]:
        some = self._some(len(states), DETOURS * KEPT[states.shape[1] - 1])
        reached = self._move(states[some], self.solver.plainness(children(states[some])))
        right = self.solver.ease(reached)[np.arange(len(some)), :, targets[some]]
        return self._label(reached, targets[some], right)

    def _some(self, count: int, share: float) -> Integers:
        return np.flatnonzero(self.random.rand(count) < share)

    def _draw(self, weights: Doubles) -> Integers:
        """One column of each row, by its weight."""
        sums = weights.cumsum(axis=1)
        drawn: Integers = (sums > self.random.rand(len(sums), 1) * sums[:, -1:]).argmax(axis=1)
        return drawn

    def _move(self, states: States, weights: Doubles) -> States:
        return tidy(children(states)[np.arange(len(states)), self._draw(weights)])

    def _label(self, states: States, targets: Integers, right: Doubles) -> Iterator[Example]:
        if self.solver.holds_out(states).any():
            raise ValueError("A held-out hand was about to become an example.")
        rows = zip(states.tolist(), targets.tolist(), right, self._draw(right), strict=True)
        for state, target, weights, drawn in rows:
            tokens, labels = _verdict(state, target, bool(weights.any()))
            replies = {}
            for move in np.flatnonzero(weights).tolist():
                left, sign, other = moves(len(state))[move]
                replies[move] = [*encode(step(state[left], sign, state[other])), IDS[END]]
            if replies:
                tokens = tokens + encode(STEP_SUFFIX)
                rivals = [(reply, float(weights[move])) for move, reply in replies.items()]
                labels |= dict(enumerate(_chances(replies[drawn], rivals), len(tokens) - 1))
                tokens += replies[drawn][:-1]
            yield Example(tokens, labels)


def _verdict(state: list[list[int]], target: int, solvable: bool) -> Example:
    tokens = encode(verdict_prompt(state, target))
    return Example(tokens, {len(tokens) - 1: {IDS["Yes" if solvable else "No"]: 1.0}})


def _chances(reply: list[int], right: list[tuple[list[int], float]]) -> Iterator[dict[int, float]]:
    """At each token of one reply, how all the right replies that began alike go on."""
    for at, token in enumerate(reply):
        total = sum(weight for _, weight in right)
        chances: dict[int, float] = defaultdict(float)
        for tokens, weight in right:
            chances[tokens[at]] += weight / total
        yield chances
        right = [(tokens, weight) for tokens, weight in right if tokens[at] == token]
