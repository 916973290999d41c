"""Runs doctests, each as one assertion."""

import ast
import doctest
from contextlib import redirect_stdout
from inspect import cleandoc
from io import StringIO
from typing import Any

from .collect import settled
from .recorder import ENDING, Recorder
from .words import BrokenTest, clip, show_error


def is_same_value(value: object, wanted: str) -> bool:
    """People write "a" for 'a', and a set in any order. But 1 is not True, nor 1.0."""
    try:
        expected = ast.literal_eval(wanted.strip())
    except (ValueError, SyntaxError):
        return False
    is_unordered = isinstance(expected, set | dict) and type(value) is type(expected)
    return repr(value) == repr(expected) or (is_unordered and value == expected)


def run_example(
    example: doctest.Example, line: int, scope: dict[str, Any], recorder: Recorder
) -> None:
    flags = sum(flag for flag, is_on in example.options.items() if is_on)
    if flags & doctest.SKIP:
        raise BrokenTest(line, "a skipped test would not count")
    source, wanted = example.source.strip(), example.want
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise BrokenTest(line, f"it does not parse: {error.msg}") from None
    first = tree.body[0] if len(tree.body) == 1 else None
    expression = first.value if isinstance(first, ast.Expr) else None
    if not wanted and isinstance(expression, ast.Compare):
        wanted = "True\n"

    def matches(want: str, got: str) -> bool:
        return doctest.OutputChecker().check_output(want, got, flags)

    printed, value = StringIO(), None
    try:
        with redirect_stdout(printed):
            if expression:
                value = recorder.operand(settled(eval(source, scope)))
            else:
                exec(source, scope)
    except ENDING:
        raise
    except BaseException as error:
        name, message = type(error).__name__, example.exc_msg or ""
        got = f"{name}: {error}\n" if str(error) else f"{name}\n"
        ignores_detail = flags & doctest.IGNORE_EXCEPTION_DETAIL and message.startswith(f"{name}:")
        if message and (matches(message, got) or ignores_detail):
            return recorder.count(None)
        if message and recorder.calls:
            return recorder.count(
                f"{source} raised {show_error(error)}, expected {message.strip()}"
            )
        return recorder.count_error(error, line, source, clip(wanted.strip()))
    got = printed.getvalue() + ("" if value is None else f"{value!r}\n")
    if not matches(wanted, got) and not is_same_value(value, wanted):
        expected = (example.exc_msg or wanted).strip() or "None"
        gave = clip(got.strip() or "None")
        recorder.count(f"{clip(source, 120)} gave {gave}, expected {clip(expected)}")
    elif wanted or isinstance(first, ast.Assert):
        recorder.count(None)


def run_examples(text: str, line: int, scope: dict[str, Any], recorder: Recorder) -> None:
    """`line` is 0 for the function's docstring."""
    try:
        examples = doctest.DocTestParser().get_examples(text if line else cleandoc(text))
    except ValueError as error:
        raise BrokenTest(line, f"its doctest cannot be read: {error}") from None
    for example in examples:
        run_example(example, line and line + example.lineno, scope, recorder)
