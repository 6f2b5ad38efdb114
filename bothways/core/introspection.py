"""What a function's code shows of how it answers, without running it."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any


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
