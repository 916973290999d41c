"""Runs the test functions and classes that the tests define, as pytest and unittest would."""

import ast
import sys
from collections.abc import Awaitable, Callable, Generator
from contextlib import ExitStack
from functools import partial
from types import CoroutineType, GeneratorType, SimpleNamespace
from typing import Any

from .lint import FUNCTIONS, names
from .recorder import Recorder
from .words import BrokenTest

Scope = dict[str, Any]


def use_plain_event_loop() -> None:
    """Python's own loop needs a socket. This one has only timers."""
    import asyncio
    import time

    class Loop(asyncio.BaseEventLoop):
        _selector = SimpleNamespace(select=lambda seconds: time.sleep(seconds or 0))

        def _process_events(self, _events: object) -> None: ...
        def _write_to_self(self) -> None: ...

    asyncio.events.new_event_loop = asyncio.new_event_loop = Loop


def settled(result: Any) -> Any:
    """An async function's result is awaited."""
    if not isinstance(result, CoroutineType):
        return result
    run: Callable[[Awaitable[Any]], Any] = sys.modules["asyncio"].run
    return run(result)


def run_hook(hook: Any, subject: object) -> None:
    """As in pytest, a hook need not take the test or the class that it is for."""
    if hook:
        hook(*[subject][: hook.__code__.co_argcount - hasattr(hook, "__self__")])


def is_reached(line: int, tree: ast.Module) -> bool:
    """Whether the statement that holds the line runs by itself, or is a test or is called."""
    node = [node for node in tree.body if node.lineno <= line][-1]
    if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return True
    return node.name.lower().startswith(("test", "check")) or names(tree, node.name)


class Collector:
    def __init__(self, scope: Scope, recorder: Recorder) -> None:
        self.scope = scope
        self.recorder = recorder

    def attempt(self, action: Callable[[], object], line: int, test: str) -> None:
        """An error outside any assertion fails one test, and the next goes on."""
        try:
            settled(action())
        except BaseException as error:
            if isinstance(error, BrokenTest):
                error.line = error.line or line
            elif type(error).__name__ == "SkipTest":
                raise BrokenTest(line, "a skipped test would not count") from None
            self.recorder.count_error(error, line, test)

    def fixture(self, name: str, made: Scope, stack: ExitStack) -> Any:
        if name == "tmp_path":
            import pathlib
            import tempfile

            return pathlib.Path(tempfile.mkdtemp())
        function = getattr(self.scope.get(name), "fixture", None)
        if function is None:
            raise BrokenTest(0, f"there is no fixture named {name}")
        value = self.call(function, made, stack)
        if not isinstance(value, GeneratorType):
            return value
        steps: Generator[Any, None, None] = value
        stack.callback(next, steps, None)
        return next(steps)

    def call(self, function: Any, made: Scope, stack: ExitStack) -> Any:
        code = function.__code__
        required = code.co_argcount - len(function.__defaults__ or ())
        parameters = code.co_varnames[hasattr(function, "__self__") : code.co_argcount]
        for name in code.co_varnames[hasattr(function, "__self__") : required]:
            if name not in made:
                made[name] = self.fixture(name, made, stack)
        return settled(function(**{name: made[name] for name in parameters if name in made}))

    def run_test(self, owner: Any, name: str, case: Scope) -> None:
        with ExitStack() as stack:
            if owner is None:
                self.call(self.scope[name], dict(case), stack)
                return
            instance = owner(name) if hasattr(owner, "assertEqual") else owner()
            test = getattr(instance, name)
            for after in ("doCleanups", "tearDown", "teardown_method"):
                stack.callback(run_hook, getattr(instance, after, None), test)
            for before in ("setUp", "setup_method"):
                run_hook(getattr(instance, before, None), test)
            self.call(test, dict(case), stack)

    def run_cases(self, owner: Any, name: str, line: int) -> None:
        function = self.scope[name] if owner is None else getattr(owner, name)
        for case in getattr(function, "cases", [{}]):
            self.attempt(partial(self.run_test, owner, name, case), line, name)

    def run(self, tree: ast.Module, function: object) -> None:
        """Runs the tests that the file does not call by itself."""
        named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for node in tree.body:
            if not isinstance(node, (*FUNCTIONS, ast.ClassDef)) or node.name not in self.scope:
                continue
            owner = self.scope[node.name]
            if isinstance(node, ast.ClassDef):
                if node.name.startswith("Test") or hasattr(owner, "assertEqual"):
                    for before in ("setUpClass", "setup_class"):
                        hook = partial(run_hook, getattr(owner, before, None), owner)
                        self.attempt(hook, node.lineno, node.name)
                    for name in dir(owner):
                        if name.startswith("test") and callable(getattr(owner, name)):
                            self.run_cases(owner, name, node.lineno)
            elif node.name in named:
                continue
            elif node.name == "check" and len(node.args.args) == 1:
                self.attempt(partial(owner, function), node.lineno, node.name)
            elif node.name.startswith("test") and callable(owner):
                self.run_cases(None, node.name, node.lineno)
