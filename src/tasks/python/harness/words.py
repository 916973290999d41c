"""Values and errors as feedback shows them."""

from collections.abc import Mapping, Sequence
from itertools import islice

ROOM = 80


class BrokenTest(BaseException):
    """The tests are at fault, and not the answer. No `except Exception` catches it."""

    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        self.reason = reason


def clip(text: str, room: int = ROOM) -> str:
    return text if len(text) <= room else f"{text[:room]}…"


def show(value: object, room: int = ROOM) -> str:
    # Every call is described before it runs, so a long argument must not be read to its end.
    if type(value) is str or type(value) is list or type(value) is tuple:
        value = value[:room]
    elif type(value) is dict:
        value = dict(islice(value.items(), room))
    try:
        return clip(repr(value), room)
    except Exception:
        return f"<{type(value).__name__}>"


def show_call(name: str, args: Sequence[object], named: Mapping[str, object]) -> str:
    parts = [*map(show, args), *(f"{key}={show(value)}" for key, value in named.items())]
    return f"{name}({clip(', '.join(parts), 2 * ROOM)})"


def show_error(error: BaseException) -> str:
    name, message = type(error).__name__, clip(str(error), 2 * ROOM)
    if isinstance(error, ModuleNotFoundError):
        message += ". Only the standard library is there"
    return f"{name}: {message}" if message else name
