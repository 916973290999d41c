"""Trains the built-in model and writes its files."""

import argparse
from pathlib import Path

import torch

from rig.library import compile_library
from rig.paths import BUILT_IN, REPOSITORY

from .examples import Examples
from .export import export
from .fit import fit
from .hands import held_out_puzzles, ranked_hands, write_puzzles
from .llama import SHAPE

SEED = 24
STEPS = 9000
PUZZLES = REPOSITORY / "bench" / "data" / "five-numbers.jsonl"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("ranks", type=Path, help="Tree of Thoughts' 24.csv, for the hands to hold out")
parser.add_argument("--steps", type=int, default=STEPS)
arguments = parser.parse_args()

compile_library(SHAPE, BUILT_IN / "model.wasm")

held_out = set(ranked_hands(arguments.ranks))
puzzles = held_out_puzzles()
write_puzzles(PUZZLES, puzzles)
held_out |= {hand for each in puzzles.values() for hand, _ in each}

torch.manual_seed(SEED)
torch.use_deterministic_algorithms(True)  # or threads add up the embeddings' gradients in any order
torch.set_num_threads(2)  # sums are rounded differently with another count
export(fit(iter(Examples(held_out, SEED)), arguments.steps))
