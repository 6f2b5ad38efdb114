"""Watch a lesson's search at nearly its own speed, in a copy that has a line added.

Tracing would be four times as slow. The lesson itself is never changed, and it alone is timed.
"""

import ast
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from bothways.core.sources import Function
from bothways.solvers.tracing import Tracer

Edit = Callable[[ast.FunctionDef], None]


def edited(function: Function, edit: Edit, **names: Any) -> Function | None:
    """A copy in which `edit` has changed the search's functions, and `names` are globals.

    None if the function has no search.
    """
    if not (search := Tracer(function).search):
        return None
    lines = tuple(routine.code.co_firstlineno for routine in search)
    module = _copy(search[0].code.co_filename, lines, edit)
    module.update(names)
    copy: Function = module[function.__name__]
    return copy


@cache
def _copy(file: str, lines: tuple[int, ...], edit: Edit) -> dict[str, Any]:
    tree = ast.parse(Path(file).read_bytes())
    for each in ast.walk(tree):
        if isinstance(each, ast.FunctionDef):
            first = each.decorator_list[0] if each.decorator_list else each
            if first.lineno in lines:
                edit(each)
    exec(compile(tree, file, "exec"), module := {"__name__": "copy"})
    return module
