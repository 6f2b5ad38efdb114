"""Count a search's nodes, for a report or against a budget."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from types import FrameType

from bothways.core.lessons import Lesson
from bothways.core.runs import Budgeted
from bothways.process.messages import Send, Timing
from bothways.solvers.adapter import Returns
from bothways.solvers.copies import edited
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
    if not (copy := edited(function, _count_calls, _calls=(calls := count()))):
        return 0
    exhaust(copy, arguments, spec.task == "first")
    return next(calls)


def _count_calls(search: ast.FunctionDef) -> None:
    search.body[:0] = ast.parse("next(_calls)").body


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
