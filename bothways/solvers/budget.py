"""Hold anyone's search to a budget of nodes, whether it recurses or loops.

A search's nodes are the calls of its recursive function. But a loop over `itertools.product` makes
no such call, and may sit beside a harmless recursive helper. So every recursion and every loop is
counted apart, and the largest of them is the search.
"""

import contextlib
import sys
from collections import defaultdict
from dataclasses import replace
from types import CodeType, FrameType
from typing import Any

from bothways.core.paths import is_library
from bothways.process.messages import Send, Timing
from bothways.solvers.spec import RunSpec, forget
from bothways.solvers.tracing import Enough, exhaust, is_new_call, tracing


class _Budget:
    def __init__(self, most: int) -> None:
        self.most, self.is_spent = most, False
        self._outside = _Call(self, {})

    def spend(self) -> None:
        self.is_spent = True
        raise Enough

    def __call__(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if is_library(code.co_filename):
            return None
        if frame.f_trace and not is_new_call(frame):
            return frame.f_trace
        above = frame.f_back
        while above and not isinstance(above.f_trace, _Call):
            above = above.f_back
        caller = above.f_trace if above and isinstance(above.f_trace, _Call) else self._outside
        return caller.calls(code)


class _Call:
    """One call of one of the solver's functions."""

    def __init__(self, budget: _Budget, running: dict[int, list[int]]) -> None:
        self._budget = budget
        self._running = running  # for this function and those above it: their recursions' calls
        self._called: dict[int, list[int]] = {}  # the same for those that start here
        self._passes: dict[int, int] = defaultdict(int)  # by place in the code

    def calls(self, code: CodeType) -> "_Call":
        running, key = self._running, id(code)
        if key not in running:
            running = {**running, key: self._called.setdefault(key, [0])}
        running[key][0] += 1
        if running[key][0] > self._budget.most:
            self._budget.spend()
        return _Call(self._budget, running)

    def __call__(self, frame: FrameType, event: str, _: Any) -> "_Call":
        if event == "line":
            self._passes[frame.f_lasti] += 1
            if self._passes[frame.f_lasti] > self._budget.most:
                self._budget.spend()
        return self


def keeps_within(send: Send, spec: RunSpec, most: int) -> bool | None:
    """None if the search could not be watched to its end."""
    forget(None, spec.source)
    function, arguments = replace(spec, solves_itself=False).bind()
    budget, was_watched = _Budget(most), False
    send(Timing())
    with contextlib.suppress(Enough), tracing(budget):
        with contextlib.suppress(Exception):  # which may be its word for "no solution"
            exhaust(function, arguments, spec.task == "first")
        was_watched = sys.gettrace() is budget
    return False if budget.is_spent else was_watched or None
