"""Rewrites the tests so that every assertion reports to the recorder."""

import ast
import sys

from .lint import callee_of, names
from .recorder import WANTED, Site

MIRRORED = {"Lt": "Gt", "LtE": "GtE", "Gt": "Lt", "GtE": "LtE"}
RUNNERS = ("unittest.main", "pytest.main", "doctest.testmod")


def is_assertion(node: ast.AST) -> bool:
    """Whether it is a call such as `self.assertEqual(…)` or `pytest.raises(…)`."""
    callee = callee_of(node)
    return callee.startswith("self.assert") or callee in ("raises", "pytest.raises", "__raises__")


def always_fails(node: ast.stmt) -> bool:
    failures = ("assert False", "raise AssertionError", "raise Exception")
    return ast.unparse(node).startswith((*failures, "pytest.fail(", "self.fail("))


def hides_failures(node: ast.Try, handler: ast.ExceptHandler) -> bool:
    """Whether it is there to report failed assertions, and not to expect an error."""
    is_broad = handler.type is None or names(handler.type, "Exception")
    reports = not isinstance(handler.body[0], ast.Pass)
    return is_broad and reports and any(isinstance(part, ast.Assert) for part in node.body)


def is_literal(node: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def report(method: str, argument: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name("__recorder__"), method), [argument])


class Rewriter(ast.NodeTransformer):
    def __init__(self, name: str, given: list[str], sites: list[Site]) -> None:
        self.name = name
        self.given = given
        self.sites = sites
        self.branches = self.loops = 0

    def generic_visit(self, node: ast.AST) -> ast.AST:
        is_branch = isinstance(node, ast.Try | ast.With | ast.Match) or (
            isinstance(node, ast.If) and not names(node.test, "__name__")
        )
        is_loop = isinstance(node, ast.For | ast.While)
        self.branches += is_branch
        self.loops += is_loop
        super().generic_visit(node)
        self.loops -= is_loop
        self.branches -= is_branch
        return node

    def surround(self, node: ast.stmt, site: Site, body: ast.stmt) -> ast.stmt:
        site.is_conditional, site.is_in_loop = self.branches > 0, self.loops > 0
        self.sites.append(site)
        target = ast.Name("__require__", ast.Store())
        item = ast.withitem(report("at", ast.Constant(len(self.sites) - 1)), target)
        return ast.copy_location(ast.With([item], [body]), node)

    def require(self, node: ast.stmt, test: ast.expr) -> ast.stmt:
        site = Site(node.lineno, ast.unparse(test))
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            left, right, operator = test.left, test.comparators[0], type(test.ops[0]).__name__
            is_reversed = not names(left, self.name) and (
                names(right, self.name) or is_literal(left)
            )
            if operator in WANTED and not (is_reversed and operator.endswith("In")):
                site.operator = MIRRORED.get(operator, operator) if is_reversed else operator
                site.sides, site.subject = (ast.unparse(left), ast.unparse(right)), int(is_reversed)
            test = ast.Compare(report("operand", left), test.ops, [report("operand", right)])
        return self.surround(node, site, ast.Expr(ast.Call(ast.Name("__require__"), [test])))

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        if isinstance(node.test, ast.Constant) and node.test.value:
            return ast.copy_location(ast.Pass(), node)
        return self.require(node, node.test)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        value = node.value
        if isinstance(value, ast.Call) and callee_of(value) == "print":
            value = next((each for each in value.args if isinstance(each, ast.Compare)), value)
        if isinstance(value, ast.Compare | ast.BoolOp | ast.UnaryOp):
            return self.require(node, value)
        if is_assertion(value):
            return self.surround(node, Site(node.lineno, ast.unparse(value)), node)
        runs_tests = any(callee_of(part) in RUNNERS for part in ast.walk(value))
        return ast.copy_location(ast.Pass(), node) if runs_tests else node

    def expose_failures(self, node: ast.Try, expects_error: bool) -> None:
        """No `except Exception` may turn a failure into a pass."""
        for at, statement in enumerate(node.body):
            if always_fails(statement):
                node.body[at] = ast.copy_location(ast.Assert(ast.Constant(False)), statement)
        for handler in node.handlers:
            if not expects_error and hides_failures(node, handler):
                handler.body = [ast.Raise()]

    def visit_branch(self, node: ast.If | ast.Try) -> ast.AST:
        """A branch that must not be taken is an assertion, as in `if f(1) != 2: raise …`."""
        is_test = any(map(always_fails, [*node.body, *node.orelse]))
        site = Site(node.lineno, " ".join(ast.unparse(node).split()))
        if isinstance(node, ast.Try):
            self.expose_failures(node, is_test)
        self.generic_visit(node)
        return self.surround(node, site, node) if is_test else node

    visit_If = visit_Try = visit_branch

    def visit_With(self, node: ast.With) -> ast.AST:
        self.generic_visit(node)
        opener = node.items[0].context_expr
        if not is_assertion(opener):
            return node
        return self.surround(node, Site(node.lineno, ast.unparse(opener).strip("_")), node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        """The given code is in scope already, wherever the tests would take it from."""
        root = (node.module or "").partition(".")[0]
        is_there = root in sys.stdlib_module_names or root == "pytest"
        own = {self.name} if is_there else {self.name, "*", *self.given}
        if all(alias.name not in own for alias in node.names):
            return node
        renamed = [f"{alias.asname} = {alias.name}" for alias in node.names if alias.asname]
        body = ast.parse("\n".join(["pass", *renamed])).body
        return ast.copy_location(ast.If(ast.Constant(True), body), node)
