"""What a function takes and how it answers, without running it."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """A plain function's is kept, since a check asks several times for each instance."""
    return _kept_signature(function) if inspect.isfunction(function) else _signature(function)


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    try:
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            # Or an annotation that names something imported under TYPE_CHECKING would raise.
            return inspect.signature(function, annotation_format=Format.FORWARDREF)
        return inspect.signature(function)
    except ValueError:  # some of Python's own, such as dict, do not tell
        return inspect.signature(lambda *words, **named: None)


_kept_signature = lru_cache(_signature)


def required_by(function: Callable[..., Any]) -> tuple[str, ...]:
    """The names of its parameters that have no default."""
    parameters = signature_of(function).parameters.values()
    single = (p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL))
    return tuple(p.name for p in single if p.default is p.empty)


def returned_by(function: Any) -> list[ast.expr] | None:
    """The values in its own `return` lines, if its source can be read."""

    def values(node: ast.AST) -> Iterator[ast.expr]:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.Return) and child.value:
                yield child.value
            elif not isinstance(child, ast.FunctionDef | ast.ClassDef):
                yield from values(child)

    try:
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return None
    return list(values(definition)) if isinstance(definition, ast.FunctionDef) else None
