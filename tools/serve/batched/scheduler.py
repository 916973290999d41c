"""Continuous batching: each pass writes a token of every reply, and reads some new prompt."""

import queue
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from typing import NoReturn

import torch

from batched.network import Network

PROMPT_TOKENS_A_PASS = 192
KEPT_BYTES = 4 << 30


@dataclass(eq=False)
class Sequence:
    tokens: list[int]
    max_tokens: int
    temperature: float
    dice: random.Random
    # Takes each new token and the logits it was drawn from, and says whether the reply goes on.
    take: Callable[[int, torch.Tensor], bool]
    cache: torch.Tensor = None
    computed: int = 0
    reused: int = 0


def _draw(logits: torch.Tensor, sequence: Sequence) -> int:
    if sequence.temperature == 0:
        return int(logits.argmax())
    sums = (logits / sequence.temperature).softmax(0).double().cumsum(0)
    return int(torch.searchsorted(sums, sequence.dice.random() * sums[-1]))


class Scheduler:
    def __init__(self, network: Network, parallel: int) -> None:
        self.network = network
        self.parallel = parallel
        self.waiting: queue.SimpleQueue[Sequence] = queue.SimpleQueue()
        self.running: list[Sequence] = []
        self.kept: deque[tuple[list[int], torch.Tensor]] = deque()

    def run(self) -> NoReturn:
        with torch.inference_mode():
            while True:
                self._admit()
                self._step()

    def _admit(self) -> None:
        def has_room() -> bool:
            unread = sum(len(one.tokens) - one.computed - 1 for one in self.running)
            return len(self.running) < self.parallel and unread < PROMPT_TOKENS_A_PASS

        while not self.running or (has_room() and not self.waiting.empty()):
            self._start(self.waiting.get())

    def _start(self, sequence: Sequence) -> None:
        """Copy the longest prefix that another sequence has computed."""
        sequence.cache = self.network.new_cache(len(sequence.tokens) + sequence.max_tokens)
        under_way = [(one.tokens[: one.computed], one.cache) for one in self.running]
        for tokens, cache in (*under_way, *self.kept):
            alike = map(eq, sequence.tokens[:-1], tokens)
            if (shared := sum(takewhile(bool, alike))) > sequence.reused:
                sequence.reused, source = shared, cache
        if shared := sequence.reused:
            sequence.cache[..., :shared, :] = source[..., :shared, :]
        sequence.computed = sequence.reused
        self.running.append(sequence)

    def _step(self) -> None:
        batch = list(self.running)
        tokens = [token for one in batch for token in one.tokens[one.computed :]]
        spans = [(one.cache, one.computed, len(one.tokens)) for one in batch]
        for sequence, logits in zip(batch, self.network.logits(tokens, spans), strict=True):
            sequence.computed = len(sequence.tokens)
            sequence.tokens.append(_draw(logits, sequence))
            if not sequence.take(sequence.tokens[-1], logits):
                self._finish(sequence)

    def _finish(self, sequence: Sequence) -> None:
        self.running.remove(sequence)
        end = sequence.computed
        self.kept.append((sequence.tokens[:end], sequence.cache[..., :end, :].clone()))
        # A sequence and its request refer to each other, so they are freed only much later.
        sequence.cache = None
        while sum(cache.nbytes for _, cache in self.kept) > KEPT_BYTES:
            self.kept.popleft()
