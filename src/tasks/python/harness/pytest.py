"""The parts of pytest that plain test functions use. Tests import this as `pytest`."""

import math
import re
from collections.abc import Callable, Iterable
from numbers import Number
from types import SimpleNamespace
from typing import Any, NoReturn

from .words import BrokenTest

Test = Callable[..., Any]
Errors = type[BaseException] | tuple[type[BaseException], ...]


class approx:
    def __init__(
        self,
        expected: Any,
        rel: float | None = None,
        abs: float | None = None,
        nan_ok: bool = False,
    ) -> None:
        self.expected = expected
        # As in pytest, an absolute tolerance alone turns off the relative one.
        self.relative = rel if rel is not None else 1e-6 if abs is None else 0
        self.absolute = 1e-12 if abs is None else abs
        self.nan_ok = nan_ok

    def is_near(self, actual: Any, expected: Any) -> bool:
        if isinstance(expected, dict):
            same_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
            return same_keys and all(self.is_near(actual[key], expected[key]) for key in expected)
        if isinstance(expected, list | tuple):
            same_length = isinstance(actual, list | tuple) and len(actual) == len(expected)
            return same_length and all(map(self.is_near, actual, expected))
        if isinstance(expected, bool):
            return actual is expected
        if actual == expected:
            return True
        if not all(isinstance(each, Number) for each in (actual, expected)):
            return False
        size = float(abs(expected))
        if not math.isfinite(size):
            return self.nan_ok and actual != actual and expected != expected
        return bool(abs(actual - expected) <= max(self.relative * size, self.absolute))

    def __eq__(self, actual: object) -> bool:
        return self.is_near(actual, self.expected)

    def __repr__(self) -> str:
        return f"about {self.expected!r}"


class Raises:
    def __init__(self, expected: Errors, match: str | None) -> None:
        self.expected = expected
        self.pattern = match

    def __enter__(self) -> "Raises":
        return self

    def __exit__(self, kind: object, error: BaseException | None, _trace: object) -> bool:
        if error is None:
            raise AssertionError("nothing was raised")
        if not isinstance(error, self.expected) or isinstance(error, MemoryError):
            return False
        self.type, self.value = kind, error
        return self.pattern is None or self.match(self.pattern)

    def match(self, pattern: str) -> bool:
        if not re.search(pattern, str(self.value)):
            raise AssertionError(f"the message must match {pattern!r}")
        return True


def raises(expected: Errors, *call: Any, match: str | None = None, **named: Any) -> Raises:
    context = Raises(expected, match)
    if call:
        with context:
            call[0](*call[1:], **named)
    return context


def fail(reason: str = "") -> NoReturn:
    raise AssertionError(reason)


class param:
    def __init__(self, *values: object, id: str = "") -> None:
        self.values = values


def parametrize(
    names: str | Iterable[str], rows: Iterable[Any], ids: object = None
) -> Callable[[Test], Test]:
    keys = names.replace(",", " ").split() if isinstance(names, str) else list(names)
    is_bare = isinstance(names, str) and "," not in names
    values = [row.values if isinstance(row, param) else [row] if is_bare else row for row in rows]
    cases = [dict(zip(keys, row, strict=True)) for row in values]

    def decorate(test: Test) -> Test:
        earlier = getattr(test, "cases", [{}])
        test.cases = [one | other for one in earlier for other in cases]  # type: ignore[attr-defined]
        return test

    return decorate


def fixture(function: Test | None = None, *, scope: str = "function", **more: object) -> Any:
    for option in more:
        raise BrokenTest(0, f"a fixture with {option} is not supported")
    if function is None:
        return fixture
    return SimpleNamespace(fixture=function)


def __getattr__(name: str) -> NoReturn:
    if name.startswith("__"):
        raise AttributeError(name)
    raise BrokenTest(0, f"pytest.{name} is not supported")


class Marks:
    parametrize = staticmethod(parametrize)

    def __getattr__(self, name: str) -> Callable[[Test], Test]:
        if name.startswith(("skip", "xfail")):
            raise BrokenTest(0, f"a test with pytest.mark.{name} would not count")
        return lambda test: test


mark = Marks()
