"""Watch a search from outside, so that a solver needs no counters.

A node is a call of the search's recursion. Reports, replays, budgets, estimates and diagnoses all
get their nodes from `Tracer`.
"""

import dis
import inspect
import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from bothways.core.sources import Function
from bothways.solvers.recursion import MANY, CallGraph, Recursion, Routine, is_routine
from bothways.solvers.spec import RunSpec, forget

OnNode = Callable[[FrameType], None]
OnReturn = Callable[[FrameType, Any], None]  # a generator returns at each `yield`


class Enough(BaseException):
    """Raised by a watcher to end the search. A solver's `except Exception` cannot swallow it."""


class Tracer:
    """Counts a solver's calls, and shows a watcher those that are nodes."""

    def __init__(self, function: Function | None) -> None:
        self._graph = CallGraph(function)
        # By id, for hashing a code object is slow. The code is kept so that its id is not reused.
        self._seen: dict[int, tuple[Routine | None, int | None, CodeType]] = {}
        self._on_node: OnNode = lambda frame: None
        self._on_return: OnReturn | None = None
        self._on_line: OnNode | None = None
        self._is_settled = False
        self._find_searches()
        self.was_displaced = False  # the solver switched tracing off, so the counts are too low

    @property
    def search(self) -> Recursion:
        """Of the recursions that may be the search, the one with most calls. Empty if none."""
        return max(self._searches, key=_calls, default=())

    @property
    def nodes(self) -> int:
        return _calls(self.search)

    def settle(self) -> None:
        """From now on, take only the present `search` for the search."""
        self._searches, self._node_makers = [self.search], set(self.search)
        self._is_settled = True

    def is_node(self, frame: FrameType) -> bool:
        routine, entry, _ = self._seen.get(id(frame.f_code), (None, None, None))
        return entry is not None and routine in self._node_makers

    @contextmanager
    def watching(
        self, on_node: OnNode, on_return: OnReturn | None = None, on_line: OnNode | None = None
    ) -> Iterator[None]:
        self._on_node, self._on_return, self._on_line = on_node, on_return, on_line
        sys.settrace(callback := self._called)
        try:
            yield
        finally:
            self.was_displaced = sys.gettrace() is not callback
            sys.settrace(None)

    def _called(self, frame: FrameType, event: str, _: Any) -> Any:
        routine, entry, _code = self._seen.get(id(frame.f_code)) or self._meet(frame)
        if frame.f_lasti != entry or not routine:  # a generator is also "called" when it resumes
            return None
        routine.calls += 1
        above, caller = frame.f_back, None
        while above and not (caller := self._seen.get(id(above.f_code), (None,))[0]):
            above = above.f_back
        if caller and routine not in caller.callees:
            caller.callees[routine] = MANY
            self._find_searches()
        if routine not in self._node_makers:
            return None
        self._on_node(frame)
        if not (self._on_return or self._on_line):
            return None
        frame.f_trace_lines = bool(self._on_line)
        return self._within_node

    def _within_node(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "return" and self._on_return:
            self._on_return(frame, value)
        elif event == "line" and self._on_line:
            self._on_line(frame)
        return self._within_node

    def _meet(self, frame: FrameType) -> tuple[Routine | None, int | None, CodeType]:
        """The routine that this code is part of, and the offset at which a call of that starts."""
        code, entry = frame.f_code, None
        if not code.co_flags & inspect.CO_OPTIMIZED:  # `eval` can make no end of these
            return None, None, code
        if is_routine(code):
            entry = next(s.offset for s in dis.get_instructions(code) if s.opname == "RESUME")
            if code not in self._graph.routines:
                self._graph.add(code, {**frame.f_globals, **frame.f_locals})
                self._find_searches()
        self._seen[id(code)] = self._graph.routines.get(code), entry, code
        return self._seen[id(code)]

    def _find_searches(self) -> None:
        if not self._is_settled:
            self._searches = self._graph.searches()
            self._node_makers = {routine for search in self._searches for routine in search}


def _calls(recursion: Recursion) -> int:
    return sum(routine.calls for routine in recursion)


def exhaust(function: Function, arguments: dict[str, Any], first: bool = False) -> None:
    result = function(**arguments)
    if isinstance(result, Iterator):
        deque(islice(result, 1 if first else None), maxlen=0)


def watch(
    spec: RunSpec, on_node: OnNode | None = None, seconds: float = math.inf
) -> tuple[Tracer, bool]:
    """Trace one more run, with fresh globals. Give the tracer, and whether it saw the run end."""
    deadline = perf_counter() + seconds

    def at_node(frame: FrameType) -> None:
        if perf_counter() > deadline:
            raise Enough
        if on_node:
            on_node(frame)

    forget(None, spec.source)
    try:
        function, arguments = spec.bind()
        tracer = Tracer(function)
        with suppress(Enough), tracer.watching(at_node):
            exhaust(function, arguments, spec.task == "first")
        return tracer, not tracer.was_displaced  # as it also is by a watcher that raises
    finally:
        forget(None, spec.source)


def first_argument(frame: FrameType) -> Any:
    """In a lesson, this is the partial solution."""
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    return next((frame.f_locals[name] for name in names if name != "self"), None)
