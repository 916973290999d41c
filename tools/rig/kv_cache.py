"""The library's `create_tir_paged_kv_cache`.

The cache itself is TVM's, as in stock libraries, and so are the kernels that move entries about.
Attention is ours. Kernels for sliding windows and tree masks are left out.
"""

from typing import Any

import tvm
from tvm import relax, tirx
from tvm.relax.frontend.nn.llm import kv_cache as stock

from .kernels import attention
from .shape import PAGE_SIZE, Shape

SETTINGS = ("sequences", "capacity", "chunk", "page_size", "sliding")


def add_create_function(builder: Any, shape: Shape, target: Any) -> None:
    heads, kv_heads, dim = shape.heads, shape.kv_heads, shape.head_dim
    dtype = "float32"

    def backend(make: Any) -> Any:
        return relax.Tuple([tvm.ir.StringImm("tirx"), builder.add_func(make(shape), make.__name__)])

    def borrowed(make: Any, *arguments: Any) -> Any:
        kernel = make(*arguments).without_attr("global_symbol")
        return builder.add_func(kernel, make.__name__.lstrip("_"))

    sizes = [tirx.Var(name, "int64") for name in SETTINGS]
    parameters = [relax.Var(f"{size.name}_", relax.ShapeType([size])) for size in sizes]
    absent = relax.Tuple([])
    rotate: tuple[Any, ...] = (shape.rope_theta, 1, dim, heads, kv_heads, dtype, {}, dim)
    with builder.function("create_tir_paged_kv_cache", parameters):
        cache = relax.call_pure_packed(
            "vm.builtin.paged_attention_kv_cache_create",
            relax.ShapeExpr(sizes),
            relax.ShapeExpr([0, shape.layers]),
            *map(relax.prim_value, (heads, kv_heads, dim, dim)),
            relax.ShapeExpr([int(stock.AttnKind.MHA)] * shape.layers),
            relax.prim_value(False),  # transfers between machines
            *map(relax.prim_value, (int(stock.RopeMode.NORMAL), 1, shape.rope_theta)),
            relax.prim_value(0),  # per-dimension rotary factors
            relax.op.zeros((), dtype),  # gives the cache its type and device
            borrowed(stock._kv_cache_transpose_append, kv_heads, dim, dtype),
            absent,  # appending for latent attention
            backend(attention.among_new_tokens),
            backend(attention.to_pages),
            backend(attention.one_each_to_pages),
            *[absent] * 5,  # two sliding-window kernels, two tree-mask ones, latent attention
            relax.Tuple([builder.add_func(attention.merge(shape), "merge")]),
            borrowed(stock.llama_rope_with_position_map, *rotate),
            borrowed(stock._copy_single_page, kv_heads, PAGE_SIZE, dim, dtype, target),
            borrowed(stock._kv_cache_debug_get_kv, shape.layers, kv_heads, dim, dtype),
            borrowed(stock._compact_kv_copy, kv_heads, dim, dtype, target),
            ty_args=relax.AnyType(),
        )
        builder.emit_func_output(cache)
