"""`python -O` removes `assert` statements, and then a checker may accept anything."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from bothways.core.errors import BadInput
from bothways.core.paths import USER_MODULE, is_library
from bothways.core.sources import Function


def require_assertions(checker: Function | None) -> None:
    """Files that we load ourselves keep their assertions. Any other code must have none."""
    for function in _reachable(checker, {}) if sys.flags.optimize else ():
        if not function.__module__.startswith(USER_MODULE) and _may_assert(function):
            raise BadInput(
                f"python -O switches off any `assert` in {function.__name__}, which is part of "
                "the puzzle's rules; run without -O and without PYTHONOPTIMIZE"
            )


def _may_assert(function: FunctionType) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):
        return function.__name__ != "<lambda>"
    return any(isinstance(node, ast.Assert) for node in ast.walk(tree))


def _reachable(value: object, seen: dict[int, object]) -> Iterator[FunctionType]:
    """The user's functions that this one may call, through names, classes and containers."""
    if id(value) in seen:
        return
    seen[id(value)] = value  # kept, so that its id is not reused
    others = [
        getattr(value, name, None) for name in ("__func__", "__self__", "__wrapped__", "func")
    ]
    if isinstance(value, FunctionType):
        if not is_library(value.__code__.co_filename):
            yield value
            others += inspect.getclosurevars(value).nonlocals.values()
            others += [value.__globals__.get(name) for name in _names(value.__code__)]
    elif isinstance(value, ModuleType | type):
        home = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
        others = (
            []
            if is_library(getattr(home, "__file__", None) or "<frozen")
            else [*vars(value).values()]
        )
    elif isinstance(value, dict | list | tuple | set | frozenset):
        others = [*value, *value.values()] if isinstance(value, dict) else [*value]
    else:
        others += [type(value), getattr(value, "__dict__", None)]
    for other in others:
        yield from _reachable(other, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
