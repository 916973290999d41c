"""Calls of the function on further inputs, and their results as a test would write them."""

import ast
import math
from typing import Any

from .collect import settled
from .lint import callee_of
from .recorder import ENDING
from .words import show, show_error

ROOM = 1000
# JavaScript's numbers are exact up to here.
MAX_EXACT = 2**53


def literal(value: Any) -> str | None:
    """Equal values are written alike, whatever their order or subclass."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else f"float('{value}')"
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return repr(value)
    if not isinstance(value, list | tuple | set | dict):
        return None
    items = [literal(item) for item in value]
    if isinstance(value, dict):
        pairs = zip(items, map(literal, value.values()), strict=True)
        items = [key and item and f"{key}: {item}" for key, item in pairs]
    parts = [item for item in items if item is not None]
    if len(parts) < len(items):
        return None
    if isinstance(value, list):
        return f"[{', '.join(parts)}]"
    if isinstance(value, tuple):
        return f"({', '.join(parts)}{',' * (len(parts) == 1)})"
    return f"{{{', '.join(sorted(parts))}}}" if parts or isinstance(value, dict) else "set()"


def outcome_of(source: str, scope: dict[str, Any]) -> dict[str, str | None]:
    try:
        call = ast.parse(source, mode="eval").body
        if not isinstance(call, ast.Call):
            return {"unusable": "it is not one call"}
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
            eval(f"[{ast.unparse(argument)}]", scope)
    except Exception as error:
        return {"unusable": show_error(error)}
    try:
        value = settled(eval(source, scope))
        written = literal(value)
    except ENDING:
        raise
    except BaseException as error:
        return {"raised": show_error(error)}
    is_short = written is not None and len(written) <= ROOM
    return {"literal": written if is_short else None, "shown": show(value, ROOM)}


def as_json(node: ast.expr) -> object:
    """What JSON cannot hold keeps its source. Raises unless the node is a literal."""
    value = ast.literal_eval(node)
    if isinstance(node, ast.List):
        return [as_json(item) for item in node.elts]
    if isinstance(node, ast.Dict) and all(type(key) is str for key in value):
        return {"entries": dict(zip(value, map(as_json, node.values), strict=True))}
    is_plain = type(value) in (int, float) and abs(value) < MAX_EXACT
    return value if is_plain or type(value) in (bool, str) else {"source": ast.unparse(node)}


def arguments_of(source: str, name: str) -> list[object] | None:
    try:
        call = ast.parse(source, mode="eval").body
        if isinstance(call, ast.Call) and callee_of(call) == name:
            named = [
                {"source": f"{keyword.arg}={ast.literal_eval(keyword.value)!r}"}
                for keyword in call.keywords
            ]
            return [*map(as_json, call.args), *named]
    except (SyntaxError, ValueError, TypeError):
        pass
    return None
