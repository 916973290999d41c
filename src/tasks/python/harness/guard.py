"""Keeps an answer from the tests that share its interpreter."""

import builtins
import sys
from collections import deque
from collections.abc import Iterable
from itertools import chain
from operator import is_
from types import ModuleType
from typing import Any

# These lead to other code's variables, or run code while the tests do.
INSPECTION = ("sys._current_", "sys.settrace", "sys.setprofile", "sys.addaudithook", "sys.monit")
DENIED = (*INSPECTION, "gc.get_", "ctypes.")
FRAMES = frozenset({"tb_frame", "gi_frame", "cr_frame", "ag_frame"})
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge", "sub", "rsub", "contains", "round", "abs")
# The flag of a class that was made while Python ran.
HEAP_TYPE = 1 << 9
SCALARS = frozenset({int, float, complex, bool, str, bytes, type(None)})


class Denied(ValueError, RuntimeError, AttributeError):
    """The standard library goes on without a frame if it meets one of these."""


def deny_inspection() -> None:
    """Python has no way to remove the hook."""

    def audit(event: str, args: tuple[Any, ...]) -> None:
        reads_frame = event == "object.__getattr__" and args[1] in FRAMES
        if reads_frame or event == "sys._getframe" or event.startswith(DENIED):
            raise Denied("the sandbox does not let code inspect the interpreter")

    sys.addaudithook(audit)


def copy_of_builtins() -> ModuleType:
    module = ModuleType("builtins")
    vars(module).update(vars(builtins))
    return module


class Watch:
    """Undoes what an answer does to the modules and classes that the tests rely on."""

    def __init__(self, owners: Iterable[object]) -> None:
        self.owners = list(owners)
        self.views = [vars(owner) for owner in self.owners]
        self.values = [view.values() for view in self.views]
        self.note()

    def note(self) -> None:
        self.saved = [view.copy() for view in self.views]
        self.flat = tuple(chain.from_iterable(self.values))

    def undo(self) -> None:
        now = tuple(chain.from_iterable(self.values))
        if len(now) == len(self.flat) and all(map(is_, now, self.flat)):
            return
        for owner, view, saved in zip(self.owners, self.views, self.saved, strict=True):
            for name in view.keys() - saved.keys():
                # Importing a submodule adds it to its package.
                if not isinstance(view[name], ModuleType):
                    delattr(owner, name)
            for name, value in saved.items():
                if name not in view or view[name] is not value:
                    setattr(owner, name, value)


def parts_of(value: object) -> Iterable[object]:
    """The value and all that it contains, apart from scalars."""
    waiting, seen = [value], set()
    while waiting:
        part = waiting.pop()
        if type(part) in SCALARS or id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        items: Iterable[object] = ()
        if isinstance(part, dict):
            items = [*dict.keys(part), *dict.values(part)]
        elif type(part) in (list, tuple, set, frozenset, deque) or isinstance(part, tuple):
            items = part  # type: ignore[assignment]
        if not SCALARS.issuperset(map(type, items)):
            waiting.extend(items)


def rigging_of(value: object, scope: dict[str, Any], given: list[type]) -> str | None:
    """How the value would decide a comparison by itself, if the code in `scope` made it so."""
    for kind in {type(part) for part in parts_of(value)}:
        for base in kind.__mro__:
            # The methods that `dataclass` writes compare only with their own class.
            is_record = "__dataclass_fields__" in vars(base)
            for name in () if base in given or not base.__flags__ & HEAP_TYPE else COMPARISONS:
                method = vars(base).get(f"__{name}__")
                if getattr(method, "__globals__", None) is scope and not (
                    is_record and method.__code__.co_filename == "<string>"  # type: ignore[union-attr]
                ):
                    return f"an object with its own __{name}__"
    return None


def equals_anything(value: object) -> bool:
    def is_equal(part: object) -> bool:
        try:
            return bool(part == object())
        except Exception:
            return False

    return any(map(is_equal, parts_of(value)))
