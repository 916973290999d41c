"""Does one job for run.ts, in an interpreter that is thrown away afterwards."""

import ast
import builtins
import json
import random
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from json.encoder import encode_basestring_ascii
from types import ModuleType
from typing import Any

from . import pytest
from .asserts import Rewriter
from .calls import arguments_of, outcome_of
from .collect import Collector, is_reached, settled, use_plain_event_loop
from .guard import Watch, copy_of_builtins, deny_inspection
from .lint import FUNCTIONS, lint
from .recorder import ENDING, Recorder
from .words import BrokenTest, clip, show_error

Job = dict[str, Any]

# Most answers need only these, which then cost them no time.
for common in ("bisect", "copy", "heapq", "string", "typing", "datetime"):
    import_module(common)


class Unusable(Exception):
    """The answer cannot be tested."""


def to_json(value: object) -> str:
    """An answer could have changed the json module, but not this function of C's."""
    if isinstance(value, dict):
        return f"{{{','.join(f'{to_json(key)}:{to_json(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{','.join(map(to_json, value))}]"
    if isinstance(value, str):
        return encode_basestring_ascii(value)
    return "null" if value is None else repr(value).lower()


def imported_by(*trees: ast.AST) -> list[ModuleType]:
    modules = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            own = [alias.name for alias in node.names]
            for name in own if isinstance(node, ast.Import) else [node.module or ""]:
                with suppress(ImportError, ValueError):
                    modules.append(import_module(name))
    return modules


class Solution:
    """The answer's module, which starts with the code that the user gave."""

    def __init__(self, job: Job) -> None:
        self.name: str = job["name"]
        self.source: str = job["answer"]
        sys.modules["solution"] = ModuleType("solution")
        sys.modules["builtins"] = copy_of_builtins()
        self.scope = vars(sys.modules["solution"])
        self.scope["__builtins__"] = vars(sys.modules["builtins"])
        try:
            self.helpers = ast.parse(job["helpers"], "<signature>")
            ast.parse(f"{job['header']} ...", "<signature>")
            exec(compile(self.helpers, "<signature>", "exec"), self.scope)
        except Exception as error:
            raise BrokenTest(-1, show_error(error)) from None
        values = self.scope.values()
        self.classes = [v for v in values if isinstance(v, type) and v.__module__ == "solution"]

    def scope_for_tests(self) -> dict[str, Any]:
        """It has its own copies of the given functions, which the answer therefore cannot bend."""
        scope = self.scope | {"__name__": "__main__", "__builtins__": vars(copy_of_builtins())}
        functions: list[ast.stmt] = [n for n in self.helpers.body if isinstance(n, FUNCTIONS)]
        exec(compile(ast.Module(functions, []), "<signature>", "exec"), scope)
        return scope

    def load(self) -> Any:
        try:
            tree = ast.parse(self.source)
            # A class that was defined twice would not be the one that the tests know.
            given = {ast.dump(node) for node in self.helpers.body if isinstance(node, ast.ClassDef)}
            tree.body = [node for node in tree.body if not given or ast.dump(node) not in given]
            code = compile(tree, "<answer>", "exec")
        except SyntaxError as error:
            text = clip((error.text or "").strip())
            place = f"{type(error).__name__}: {error.msg}, on line {error.lineno}: {text}"
            raise Unusable(f"The code does not parse. {place}") from None
        deny_inspection()
        try:
            exec(code, self.scope)
        except ENDING:
            raise
        except BaseException as error:
            raise Unusable(f"The code raised {show_error(error)} as it loaded.") from None
        if not callable(self.scope.get(self.name)):
            raise Unusable(f"The code does not define the function {self.name}.")
        return self.scope[self.name]


def prepare_tests(job: Job, scope: dict[str, Any], recorder: Recorder) -> ast.Module:
    given = list(scope)
    scope |= {"__recorder__": recorder, "__raises__": pytest.raises, "__settled__": settled}
    scope |= {"__doctest__": None, job["name"]: None}
    for name, value in (("pytest", pytest), ("raises", pytest.raises), ("approx", pytest.approx)):
        scope.setdefault(name, value)
    if examples := sys.modules.get("harness.examples"):
        scope["__doctest__"] = partial(examples.run_examples, scope=scope, recorder=recorder)
    try:
        tree: ast.Module = ast.parse(job["tests"], "<tests>")
        lint(tree, job["name"], scope)
    except SyntaxError as error:
        raise BrokenTest(error.lineno or 1, f"it does not parse: {error.msg}") from None
    Rewriter(job["name"], given, recorder.sites).visit(tree)
    ast.fix_missing_locations(tree)
    return tree


def run_tests(job: Job, solution: Solution, recorder: Recorder) -> None:
    scope = solution.scope_for_tests()
    under_test = scope.keys() & job["underTest"]
    tree = prepare_tests(job, scope, recorder)
    relied_on = []
    if doctest := sys.modules.get("doctest"):
        relied_on += [doctest, doctest.OutputChecker]
    if unittest := sys.modules.get("unittest"):
        relied_on.append(unittest.TestCase)
    modules = dict.fromkeys([builtins, pytest, *imported_by(tree, solution.helpers)])
    watch = Watch([*modules, *relied_on, pytest.approx, pytest.Raises])
    function = solution.load()
    watch.undo()
    scope |= {name: solution.scope[name] for name in solution.scope.keys() & under_test}
    scope[solution.name] = recorder.watched(function, watch)

    collector = Collector(scope, recorder)
    lines = job["tests"].split("\n")
    for node in tree.body:
        code = compile(ast.Module([node], []), "<tests>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        collector.attempt(partial(eval, code, scope), node.lineno, lines[node.lineno - 1])
    collector.run(tree, scope[solution.name])
    for site in recorder.sites:
        # A loop may run over what the answer returned, and that may rightly be empty.
        if site.is_in_loop and is_reached(site.line, tree):
            site.is_conditional |= not recorder.failed
        if not (site.has_run or site.is_conditional or recorder.failed):
            raise BrokenTest(site.line, "it never ran, so it would not count")


def test(job: Job) -> object:
    solution = Solution(job)
    recorder = Recorder(solution.name, solution.scope, solution.classes)
    cut_short = False
    try:
        run_tests(job, solution, recorder)
    except (KeyboardInterrupt, MemoryError):
        cut_short = True
    missed = sum(not (site.has_run or site.is_conditional) for site in recorder.sites)
    return {
        "passed": recorder.passed,
        "failed": recorder.failed + cut_short + missed,
        "calls": recorder.calls,
        "failures": recorder.failures,
        "running": recorder.running,
    }


def call(job: Job) -> object:
    outcomes = []
    with suppress(KeyboardInterrupt, MemoryError):
        solution = Solution(job)
        solution.load()
        for source in job["calls"]:
            outcomes.append(outcome_of(source, solution.scope))
    return outcomes


def read(job: Job) -> object:
    return [arguments_of(source, job["name"]) for source in job["calls"]]


def run(text: str) -> str:
    job: Job = json.loads(text)
    if "asyncio" in sys.modules:
        use_plain_event_loop()
    sys.modules["pytest"] = pytest
    random.seed(0)
    try:
        return to_json({"test": test, "call": call, "read": read}[job["action"]](job))
    except BrokenTest as broken:
        return to_json({"line": broken.line, "broken": broken.reason})
    except Unusable as unusable:
        return to_json({"unusable": str(unusable)})
