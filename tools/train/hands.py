"""Which hands are trained on, and which are kept for tuning and for measuring."""

import csv
import json
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

from .solver import TARGETS, Hand, Solver, states_of

CARDS = range(1, 14)
COUNTS = (2, 3, 4, 5)
# The first hundred are for tuning, and the second are those that Tree of Thoughts was tried on.
HELD_OUT_RANKS = range(801, 1001)
HELD_OUT_PUZZLES = {"fresh": 1000, "tuning": 200}
PUZZLES_A_HAND = 2
LOWEST_FRESH_TARGET = 25
SEED = 5

Puzzle = tuple[Hand, int]


def all_hands(count: int) -> list[Hand]:
    return list(combinations_with_replacement(CARDS, count))


def ranked_hands(path: Path) -> list[Hand]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if int(row["Rank"]) in HELD_OUT_RANKS]
    if len(rows) != len(HELD_OUT_RANKS):
        raise ValueError(f"{path} must hold every rank from 801 to 1000")
    return [tuple(sorted(map(int, row["Puzzles"].split()))) for row in rows]


def held_out_puzzles() -> dict[str, list[Puzzle]]:
    """Solvable five-card puzzles, drawn uniformly. No two sets share a hand."""
    random = np.random.RandomState(SEED)
    hands = all_hands(5)
    deck = (hands[index] for index in random.permutation(len(hands)))
    sets: dict[str, list[Puzzle]] = {}
    for name, size in HELD_OUT_PUZZLES.items():
        puzzles: list[Puzzle] = []
        while len(puzzles) < size:
            hand = next(deck)
            ease = Solver([]).ease(states_of([hand]))[0].sum(axis=0)
            targets = random.choice(range(LOWEST_FRESH_TARGET, TARGETS), PUZZLES_A_HAND, False)
            puzzles += [(hand, int(target)) for target in targets if ease[target] > 0]
        sets[name] = puzzles[:size]
    return sets


def write_puzzles(path: Path, sets: dict[str, list[Puzzle]]) -> None:
    lines = [
        json.dumps({"set": name, "numbers": " ".join(map(str, hand)), "target": target})
        for name, puzzles in sets.items()
        for hand, target in puzzles
    ]
    path.write_text("\n".join(lines) + "\n")
