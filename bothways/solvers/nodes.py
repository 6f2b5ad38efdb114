"""Count a search's nodes, for a report or against a budget."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from itertools import count
from pathlib import Path
from types import FrameType
from typing import Any

from bothways.core.lessons import Lesson
from bothways.process.messages import Send, Timing
from bothways.solvers.adapter import Returns
from bothways.solvers.shapes import uses_solver
from bothways.solvers.spec import RunSpec, forget
from bothways.solvers.tracing import Enough, Tracer, exhaust, watch


def count_nodes(send: Send, specs: Sequence[RunSpec], seconds: float) -> list[int | None]:
    """Run each search again, untimed. None if it does not recurse, or takes too long."""
    send(Timing())
    return [_nodes(spec, seconds) or None for spec in specs]


def _nodes(spec: RunSpec, seconds: float) -> int:
    if not isinstance(spec.source, Lesson):
        tracer, is_whole = watch(spec, seconds=seconds)
        return tracer.nodes if is_whole else 0
    function, arguments = spec.bind()
    if not (search := Tracer(function).search):
        return 0
    lines = tuple(routine.code.co_firstlineno for routine in search)
    copy = _with_a_counter(search[0].code.co_filename, lines)
    copy["_calls"] = calls = count()
    exhaust(copy[spec.source.function], arguments, spec.task == "first")
    return next(calls)


@cache
def _with_a_counter(file: str, lines: tuple[int, ...]) -> dict[str, Any]:
    """A copy of a lesson in which the functions at these lines count their calls.

    Tracing would be four times as slow.
    """
    tree = ast.parse(Path(file).read_bytes())
    for each in ast.walk(tree):
        if isinstance(each, ast.FunctionDef):
            first = each.decorator_list[0] if each.decorator_list else each
            if first.lineno in lines:
                each.body[:0] = ast.parse("next(_calls)").body
    exec(compile(tree, file, "exec"), copy := {"__name__": "counting"})
    return copy


class Budgeted(Enum):
    """How a search stands to a budget of nodes."""

    WITHIN = auto()
    OVER = auto()
    NO_RECURSION = auto()
    UNWATCHED = auto()  # it could not be watched to its end


def against_budget(send: Send, spec: RunSpec, most: int) -> Budgeted:
    """Run the search until it ends or has more than `most` nodes."""
    forget(None, spec.source)
    if spec.adapter.returns is Returns.OWN_MODEL:
        return Budgeted.UNWATCHED
    function, arguments = spec.bind()
    tracer = Tracer(function)

    def on_node(frame: FrameType) -> None:
        if tracer.nodes > most:
            raise Enough

    send(Timing())
    # An exception may be its word for "no solution".
    with suppress(Enough, Exception), tracer.watching(on_node):
        exhaust(function, arguments, spec.task == "first")
    if tracer.nodes > most:
        return Budgeted.OVER
    if tracer.was_displaced or uses_solver():
        return Budgeted.UNWATCHED
    return Budgeted.WITHIN if tracer.search else Budgeted.NO_RECURSION
