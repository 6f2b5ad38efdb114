"""Watch a search from outside, so that lesson code needs no counters."""

import ast
import contextlib
import dis
import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count, islice
from pathlib import Path
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from bothways.core.lessons import Lesson
from bothways.core.sources import Function
from bothways.process.messages import Send, Timing
from bothways.solvers.recursion import Recursion, recursion_in
from bothways.solvers.spec import RunSpec, forget


class Enough(BaseException):
    """Raised by a watcher to end the search. A solver's `except Exception` cannot swallow it."""


_entries: dict[int, tuple[int, CodeType]] = {}  # by id, for hashing a code object is slow


def is_new_call(frame: FrameType) -> bool:
    """A generator fires a "call" event whenever it resumes; only the first is at its entry."""
    code = frame.f_code
    if id(code) not in _entries:
        entry = next(step.offset for step in dis.get_instructions(code) if step.opname == "RESUME")
        _entries[id(code)] = entry, code  # kept, so that its id is not reused
    return frame.f_lasti == _entries[id(code)][0]


@contextmanager
def tracing(tracer: Callable[[FrameType, str, Any], Any] | None) -> Iterator[None]:
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(None)


def exhaust(function: Function, arguments: dict[str, Any], first: bool = False) -> None:
    result = function(**arguments)
    if isinstance(result, Iterator):
        deque(islice(result, 1 if first else None), maxlen=0)


def watch(spec: RunSpec, tracer: Callable[[FrameType, str, Any], Any]) -> None:
    """One more run, which neither sees what others left in the globals nor leaves anything."""
    forget(None, spec.source)
    try:
        function, arguments = spec.bind()
        with tracing(tracer):
            exhaust(function, arguments, spec.task == "first")
    finally:
        forget(None, spec.source)


def count_nodes(send: Send, specs: Sequence[RunSpec], budget: float) -> list[int | None]:
    """Run each search again, untimed. None if it does not recurse, or outlasts the budget."""
    send(Timing())
    return [_nodes(spec, budget) for spec in specs]


def _nodes(spec: RunSpec, budget: float) -> int | None:
    function, arguments = spec.bind()
    if not (recursion := recursion_in(function)):
        return None
    if isinstance(spec.source, Lesson):
        copy = _with_a_counter(inspect.getfile(function), recursion.name)
        copy["_calls"] = calls = count()
        exhaust(copy[spec.source.function], arguments, spec.task == "first")
        return next(calls) or None
    return _traced(spec, recursion, budget)


@cache
def _with_a_counter(file: str, name: str) -> dict[str, Any]:
    """A copy of a lesson in which this function counts its calls. Tracing is four times as slow."""
    tree = ast.parse(Path(file).read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            node.body[:0] = ast.parse("next(_calls)").body
    exec(compile(tree, file, "exec"), copy := {"__name__": "counting"})
    return copy


def _traced(spec: RunSpec, recursion: Recursion, budget: float) -> int | None:
    nodes, deadline, name = 0, perf_counter() + budget, recursion.name

    def tracer(frame: FrameType, event: str, _: Any) -> None:
        nonlocal nodes
        if frame.f_code.co_name == name and recursion.runs_in(frame) and is_new_call(frame):
            nodes += 1
            if not nodes % 256 and perf_counter() > deadline:
                raise Enough

    with contextlib.suppress(Enough):
        watch(spec, tracer)
        return nodes or None
    return None
