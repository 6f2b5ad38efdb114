"""One call for the solutions of a python-constraint `Problem`, carried out by a backend."""

import math
from collections.abc import Iterator
from typing import Any

from bothways.dropin.search import BackendSearch, WallTimer, check
from bothways.model.capture.intercept import SolveCall
from bothways.model.capture.python_constraint import solution_reader
from bothways.model.capture.recording import recorded
from bothways.model.evaluator import Values
from bothways.model.inspection import Inspection

GROWTH = 100  # of the number of solutions that an iterator has at hand


def solve_problem_on(backend: str, call: SolveCall) -> Any:
    """What the library's own method would return."""
    model, read = Inspection(recorded(call.model)), solution_reader(call.model)
    if call.method == "getSolution":
        return next(map(read, _solutions(backend, model, 1)), None)
    if call.method == "getSolutionIter":
        return map(read, _lazily(backend, model))
    return [*map(read, _solutions(backend, model, math.inf))]


def _solutions(backend: str, model: Inspection, most: float) -> list[Values]:
    solutions: list[Values] = []
    timer = WallTimer()

    def found(values: Values, is_last: bool) -> None:
        check(backend, model, values)
        solutions.append(values)
        timer.is_stopped = len(solutions) >= most

    BackendSearch(backend, model.captured.text, timer, found, lists=most > 1).run()
    return solutions


def _lazily(backend: str, model: Inspection) -> Iterator[Values]:
    """A search cannot wait for a program that may never ask again, so each starts afresh."""
    given: set[Values] = set()
    most = 1
    while True:
        solutions = _solutions(backend, model, most)
        yield from (values for values in solutions if values not in given)
        if len(solutions) < most:
            return
        given.update(solutions)
        most *= GROWTH
