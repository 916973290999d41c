"""Counts assertions, and words those that fail."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .guard import Watch, equals_anything, rigging_of
from .words import BrokenTest, clip, show, show_call, show_error

MAX_FAILURES = 3
# The runner raises these when time or memory is up.
ENDING = (KeyboardInterrupt, MemoryError, BrokenTest)
WANTED = {"Eq": "", "Is": "", "NotEq": "anything but ", "IsNot": "anything but "}
WANTED |= {"Lt": "less than ", "LtE": "at most ", "Gt": "more than ", "GtE": "at least "}
WANTED |= {"In": "one of ", "NotIn": "none of "}


class Rigged(BaseException):
    """The answer gave a value that would pass any test."""


@dataclass
class Site:
    """An assertion, as it is written."""

    line: int
    text: str
    # For a single comparison: its operator, the source of each side, and which side is the result.
    operator: str = ""
    sides: tuple[str, ...] = ()
    subject: int = 0
    is_conditional: bool = False
    is_in_loop: bool = False
    has_run: bool = False


class Recorder:
    def __init__(self, name: str, scope: dict[str, Any], given: list[type]) -> None:
        self.name = name
        self.scope = scope
        self.given = given
        self.sites: list[Site] = []
        self.passed = self.failed = self.calls = 0
        self.failures: list[str] = []
        self.running: str | None = None
        self.happened: str | None = None
        self.operands: list[object] = []
        self.raised: BaseException | None = None

    def watched(self, function: Callable[..., Any], watch: Watch) -> Callable[..., Any]:
        """The function as the tests get it."""

        def call(*args: Any, **named: Any) -> Any:
            if self.running is not None:
                return function(*args, **named)
            self.calls += 1
            self.running = text = show_call(self.name, args, named)
            watch.note()
            try:
                result = function(*args, **named)
                self.happened = f"{text} returned {show(result)}"
                rigging = rigging_of(result, self.scope, self.given)
                if rigging or equals_anything(result):
                    raise Rigged(rigging or "an object that equals anything")
            except ENDING:
                raise
            except BaseException as error:
                self.running, self.raised = None, error
                self.happened = f"{text} raised {show_error(error)}"
                raise
            finally:
                watch.undo()
            self.running = None
            return result

        call.__name__ = self.name
        return call

    def operand(self, value: object) -> object:
        if rigging := rigging_of(value, self.scope, self.given):
            raise Rigged(rigging)
        self.operands.append(value)
        return value

    def count(self, failure: str | None) -> None:
        if failure is None:
            self.passed += 1
        else:
            self.failed += 1
            if len(self.failures) < MAX_FAILURES and failure not in self.failures:
                self.failures.append(failure)
        self.happened = None

    def count_error(self, error: BaseException, line: int, test: str, wanted: str = "") -> None:
        if isinstance(error, ENDING):
            raise error
        if isinstance(error, Rigged):
            return self.count(f"{self.name} gave {error}, which no test can judge")
        if error is self.raised and self.happened:
            return self.count(self.happened + (wanted and f", expected {wanted}"))
        if self.calls == 0 and not isinstance(error, AssertionError):
            raise BrokenTest(line, f"it raised {show_error(error)} by itself")
        if isinstance(error, AssertionError):
            detail = f": {clip(str(error).partition(chr(10))[0], 160)}" if str(error) else ""
            return self.count(self.against(test) + detail)
        cause = f"{self.happened}, and then " if self.happened else ""
        return self.count(f"{cause}the test {clip(test)} raised {show_error(error)}")

    def against(self, test: str) -> str:
        if self.happened:
            return f"{self.happened}, which fails {clip(test, 120)}"
        return f"The test {clip(test, 120)} failed"

    def describe(self, site: Site) -> str:
        if not site.operator or len(self.operands) < 2:
            return self.against(site.text)
        pair = self.operands[-2:]
        actual, expected = show(pair[site.subject]), show(pair[1 - site.subject])
        subject, wanted = site.sides[site.subject], WANTED[site.operator] + expected
        if self.happened and self.happened.endswith(f" returned {actual}"):
            return f"{self.happened}, expected {wanted}"
        cause = f"{self.happened}, so " if self.happened else ""
        return f"{cause}{clip(subject)} was {actual}, expected {wanted}"

    def at(self, index: int) -> "Assertion":
        return Assertion(self, self.sites[index])


class Assertion:
    """Surrounds one assertion, so that those after a failure still run."""

    def __init__(self, recorder: Recorder, site: Site) -> None:
        self.recorder = recorder
        self.site = site
        self.holds = True

    def __enter__(self) -> Callable[[object], None]:
        self.site.has_run = True
        self.recorder.operands = []
        return self.require

    def require(self, condition: object) -> None:
        self.holds = bool(condition)

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        recorder, site = self.recorder, self.site
        if error is None:
            recorder.count(None if self.holds else recorder.describe(site))
        elif site.is_conditional and error is recorder.raised:
            # The tests may be waiting for it, in an `except` or a `raises`.
            return False
        else:
            wanted = site.sides[1 - site.subject] if site.operator in ("Eq", "Is") else ""
            recorder.count_error(error, site.line, site.text, clip(wanted))
        return True
