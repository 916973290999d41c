"""Refuses tests that would not count."""

import ast
import builtins
from collections.abc import Collection

from .words import BrokenTest

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PREDICATES = ("isinstance", "isclose", "math.isclose", "all", "any")


def names(node: ast.AST, name: str, others: Collection[str] = ()) -> bool:
    used = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
    return any(each == name or each in others for each in used)


def callee_of(node: ast.AST) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def fault_in_assert(node: ast.Assert, name: str) -> str | None:
    if isinstance(node.test, ast.Tuple) and node.test.elts:
        return "a tuple is always true, so it cannot fail. Remove the outer brackets"
    if isinstance(node.test, ast.Lambda | ast.GeneratorExp):
        return "it is always true, so it cannot fail"
    is_value = isinstance(node.msg, ast.Constant) and not isinstance(node.msg.value, str)
    if callee_of(node.test) == name and (is_value or isinstance(node.msg, ast.List | ast.Dict)):
        return "the expected value stands as the message. Use =="
    return None


def results_in(tree: ast.Module, name: str) -> set[str]:
    """The variables that are assigned a call of the function."""
    return {
        ast.unparse(node.targets[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and callee_of(node.value) == name
    }


def fault_in(node: ast.AST, name: str, results: set[str]) -> str | None:
    if isinstance(node, ast.Assert):
        return fault_in_assert(node, name)
    if isinstance(node, ast.Expr) and callee_of(node.value) == "print" and names(node, name):
        compares = any(isinstance(part, ast.Compare) for part in ast.iter_child_nodes(node.value))
        return None if compares else "nothing checks what it prints. Use assert"
    if isinstance(node, ast.Expr) and names(node, name, results):
        is_lost = isinstance(node.value, ast.Tuple) or callee_of(node.value) in PREDICATES
        return "nothing checks its result. Use assert" if is_lost else None
    if isinstance(node, ast.If) and names(node.test, name, results):
        first, *rest = node.body
        raises = any(isinstance(part, ast.Raise | ast.Assert) for part in node.orelse)
        if (
            not (rest or raises)
            and isinstance(first, ast.Expr)
            and callee_of(first.value) == "print"
        ):
            return "it only prints, so it cannot fail. Use assert"
    if isinstance(node, FUNCTIONS) and node.name.startswith("test"):
        last = node.body[-1]
        if isinstance(last, ast.Return) and last.value and names(last, name):
            return "it returns its result, which nothing checks. Use assert"
    return None


def refuse_repeats(body: list[ast.stmt], name: str) -> None:
    seen = set()
    for node in body:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            if node.name == name:
                raise BrokenTest(node.lineno, f"it replaces {name}, the function to test")
            if node.name in seen and node.name.lower().startswith("test"):
                raise BrokenTest(node.lineno, "it replaces an earlier test of the same name")
            seen.add(node.name)


def refuse_unknown_names(tree: ast.Module, known: Collection[str]) -> None:
    bound = {*known, *vars(builtins)}
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            bound.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        else:
            bound.add(getattr(node, "name", ""))
    for node in () if "*" in bound else ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in bound:
            raise BrokenTest(node.lineno, f"{node.id} is not defined")


def lint(tree: ast.Module, name: str, known: Collection[str]) -> None:
    results = results_in(tree, name)
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt) and (fault := fault_in(node, name, results)):
            raise BrokenTest(node.lineno, fault)
        if isinstance(node, ast.Module | ast.ClassDef):
            refuse_repeats(node.body, name)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr) and callee_of(last.value) == name:
        raise BrokenTest(last.lineno, "nothing checks its result. Use assert")
    refuse_unknown_names(tree, known)
