"""The three attention kernels that TVM's paged KV cache calls, and one that merges their results.

A thread takes one query position and one KV head, with all the query heads that share it. Each
kernel also returns the base-2 log of its softmax total, by which the cache merges partial results.
Keys arrive already rotated and no window slides, so the arguments for those go unused.
"""

import math

from tvm.script import tirx as T

from ..shape import PAGE_SIZE, Shape
from .common import Expr, Kernel, index_list, kernel, local, thread

NO_SCORE = -5e4  # as a log total, this gives an empty part no weight in a merge


class _Softmax:
    """One thread's running softmax over the keys that it has met."""

    def __init__(self, shape: Shape) -> None:
        self.group = shape.heads // shape.kv_heads
        self.dim = shape.head_dim
        self.query = local(self.group, self.dim)
        self.mix = local(self.group, self.dim)
        self.key = local(self.dim)
        self.value = local(self.dim)
        self.top = local(self.group)
        self.total = local(self.group)

    @T.inline
    def start(self, q: Expr, row: Expr, kv_head: Expr, scale: Expr) -> None:
        for h in T.unroll(self.group):
            self.top[h] = NO_SCORE
            self.total[h] = 0.0
            for d in T.unroll(self.dim):
                self.query[h, d] = q[row, kv_head * self.group + h, d] * (scale / math.log(2))
                self.mix[h, d] = 0.0

    @T.inline
    def absorb(self) -> None:
        """Takes in the entry now in `key` and `value`."""
        for h in T.unroll(self.group):
            score: T.float32 = 0.0
            for d in T.unroll(self.dim):
                score += self.query[h, d] * self.key[d]
            # Whichever is lower, the old top or this score, is scaled down by their gap.
            gap: T.float32 = T.exp2(-T.fabs(score - self.top[h]))
            old: T.float32 = T.Select(score > self.top[h], gap, 1.0)
            new: T.float32 = T.Select(score > self.top[h], 1.0, gap)
            self.top[h] = T.max(self.top[h], score)
            self.total[h] = self.total[h] * old + new
            for d in T.unroll(self.dim):
                self.mix[h, d] = self.mix[h, d] * old + self.value[d] * new

    @T.inline
    def absorb_pages(
        self, pages: Expr, table: Expr, begin: Expr, end: Expr, tail: Expr, h: Expr
    ) -> None:
        for entry in range(begin, end):
            page: T.int32 = table[entry]
            filled: T.int32 = T.Select(entry == end - 1, tail, PAGE_SIZE)
            for slot in range(filled):
                for d in T.unroll(self.dim):
                    self.key[d] = pages[page, 0, h, slot, d]
                    self.value[d] = pages[page, 1, h, slot, d]
                self.absorb()

    @T.inline
    def finish(self, out: Expr, log_totals: Expr, row: Expr, kv_head: Expr) -> None:
        for h in T.unroll(self.group):
            total: T.float32 = T.max(self.total[h], 1.0)  # lower only with no keys at all
            log_totals[row, kv_head * self.group + h] = self.top[h] + T.log2(total)
            for d in T.unroll(self.dim):
                out[row, kv_head * self.group + h, d] = self.mix[h, d] / total


def among_new_tokens(shape: Shape) -> Kernel:
    """Causal attention within each sequence's newly added tokens."""
    heads, kv_heads, dim = shape.heads, shape.kv_heads, shape.head_dim

    @kernel
    def run(
        q_: T.handle,
        starts_: T.handle,
        k_: T.handle,
        v_: T.handle,
        _key_starts: T.handle,
        _positions: T.handle,
        _key_offsets: T.handle,
        out_: T.handle,
        log_totals_: T.handle,
        _causal: T.int32,
        _rope_mode: T.int32,
        _rope_scale: T.float32,
        _rope_theta: T.float32,
        scale: T.float32,
    ) -> None:
        rows = T.int32()
        q = T.match_buffer(q_, (rows, heads, dim))
        starts = index_list(starts_, T.int32())
        k = T.match_buffer(k_, (rows, kv_heads, dim))
        v = T.match_buffer(v_, (rows, kv_heads, dim))
        out = T.match_buffer(out_, (rows, heads, dim))
        log_totals = T.match_buffer(log_totals_, (rows, heads))
        index = thread(rows * kv_heads)
        row: T.int32 = index // kv_heads
        head: T.int32 = index % kv_heads
        sequence: T.int32 = 0
        while starts[sequence + 1] <= row:
            sequence += 1
        first: T.int32 = starts[sequence]
        softmax = T.meta_var(_Softmax(shape))
        softmax.start(q, row, head, scale)
        for other in range(first, row + 1):
            for d in T.unroll(dim):
                softmax.key[d] = k[other, head, d]
                softmax.value[d] = v[other, head, d]
            softmax.absorb()
        softmax.finish(out, log_totals, row, head)

    return run


def to_pages(shape: Shape) -> Kernel:
    """Attention from runs of queries to cached pages; `starts` says which list each run reads."""
    heads, kv_heads, dim = shape.heads, shape.kv_heads, shape.head_dim

    @kernel
    def run(
        q_: T.handle,
        starts_: T.handle,
        pages_: T.handle,
        bounds_: T.handle,
        table_: T.handle,
        tails_: T.handle,
        _key_offsets: T.handle,
        _positions: T.handle,
        out_: T.handle,
        log_totals_: T.handle,
        _causal: T.int32,
        _rope_mode: T.int32,
        _rope_scale: T.float32,
        _rope_theta: T.float32,
        scale: T.float32,
    ) -> None:
        rows = T.int32()
        q = T.match_buffer(q_, (rows, heads, dim))
        starts = index_list(starts_, T.int32())
        pages = T.match_buffer(pages_, (T.int32(), 2, kv_heads, PAGE_SIZE, dim))
        bounds = index_list(bounds_, T.int32())
        table = index_list(table_, T.int32())
        tails = index_list(tails_, T.int32())
        out = T.match_buffer(out_, (rows, heads, dim))
        log_totals = T.match_buffer(log_totals_, (rows, heads))
        index = thread(rows * kv_heads)
        row: T.int32 = index // kv_heads
        head: T.int32 = index % kv_heads
        own: T.int32 = 0
        while starts[own + 1] <= row:
            own += 1
        softmax = T.meta_var(_Softmax(shape))
        softmax.start(q, row, head, scale)
        softmax.absorb_pages(pages, table, bounds[own], bounds[own + 1], tails[own], head)
        softmax.finish(out, log_totals, row, head)

    return run


def one_each_to_pages(shape: Shape) -> Kernel:
    """Attention from one query for each sequence to its cached pages."""
    heads, kv_heads, dim = shape.heads, shape.kv_heads, shape.head_dim

    @kernel
    def run(
        q_: T.handle,
        pages_: T.handle,
        bounds_: T.handle,
        table_: T.handle,
        tails_: T.handle,
        _key_offsets: T.handle,
        _positions: T.handle,
        out_: T.handle,
        log_totals_: T.handle,
        _rope_mode: T.int32,
        _rope_scale: T.float32,
        _rope_theta: T.float32,
        scale: T.float32,
    ) -> None:
        rows = T.int32()
        q = T.match_buffer(q_, (rows, heads, dim))
        pages = T.match_buffer(pages_, (T.int32(), 2, kv_heads, PAGE_SIZE, dim))
        bounds = index_list(bounds_, rows + 1)
        table = index_list(table_, T.int32())
        tails = index_list(tails_, rows)
        out = T.match_buffer(out_, (rows, heads, dim))
        log_totals = T.match_buffer(log_totals_, (rows, heads))
        index = thread(rows * kv_heads)
        row: T.int32 = index // kv_heads
        head: T.int32 = index % kv_heads
        softmax = T.meta_var(_Softmax(shape))
        softmax.start(q, row, head, scale)
        softmax.absorb_pages(pages, table, bounds[row], bounds[row + 1], tails[row], head)
        softmax.finish(out, log_totals, row, head)

    return run


def merge(shape: Shape) -> Kernel:
    """
    Adds a second partial result to the first, with a thread for each head. TVM's own kernel skips
    some heads of an odd count, and its threads race to a total on SwiftShader if a head is wide.
    """
    heads, dim = shape.heads, shape.head_dim

    @kernel
    def run(out_: T.handle, log_totals_: T.handle, other_: T.handle, other_logs_: T.handle) -> None:
        rows = T.int32()
        out = T.match_buffer(out_, (rows, heads, dim))
        log_totals = T.match_buffer(log_totals_, (rows, heads))
        other = T.match_buffer(other_, (rows, heads, dim))
        other_logs = T.match_buffer(other_logs_, (rows, heads))
        index = thread(rows * heads)
        row: T.int32 = index // heads
        head: T.int32 = index % heads
        top: T.float32 = T.max(log_totals[row, head], other_logs[row, head])
        ours: T.float32 = T.exp2(log_totals[row, head] - top)
        theirs: T.float32 = T.exp2(other_logs[row, head] - top)
        for d in range(dim):
            mixed: T.float32 = out[row, head, d] * ours + other[row, head, d] * theirs
            out[row, head, d] = mixed / (ours + theirs)
        log_totals[row, head] = top + T.log2(ours + theirs)

    return run
