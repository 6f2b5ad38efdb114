"""Stand between a user's code and its calls to solve, for CP-SAT and for python-constraint."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest import mock

from constraint import Problem
from ortools.sat.python import cp_model

from bothways.core.sources import Function

# `Solve` calls `solve`. The older spellings work here even where OR-Tools has dropped them.
_OF_CP_SAT = ("solve", "SolveWithSolutionCallback", "SearchForAllSolutions")
_OF_PROBLEM = ("getSolution", "getSolutions", "getSolutionIter")
# The names by which code may solve. The last two call getSolutions.
SOLVING = (*_OF_CP_SAT, *_OF_PROBLEM, "getSolutionsOrderedList", "getSolutionsAsListDict")


class Taken(BaseException):
    """A handler raises this to end the user's code, whose `except Exception` cannot swallow it."""


@dataclass(frozen=True)
class SolveCall:
    """A call to solve that has not been carried out."""

    model: Any  # what the user passed as a CpModel, or a python-constraint Problem
    proceed: Callable[[], Any]  # solves it for real, and gives what the library returns
    solver: cp_model.CpSolver | None = None  # the user's, with its parameters
    callback: cp_model.CpSolverSolutionCallback | None = None
    method: str = "solve"  # the one that was called

    @property
    def enumerates(self) -> bool:
        """Whether it asks for every solution. With an objective, CP-SAT only optimises."""
        if not self.solver:
            return self.method != "getSolution"
        return self.solver.parameters.enumerate_all_solutions and not self.model.has_objective()


_handlers: list[Callable[[SolveCall], Any]] = []


def offered(call: SolveCall) -> Any:
    """For a solver of ours that has its own `solve`. With no handler, the call goes ahead."""
    return _handlers[-1](call) if _handlers else call.proceed()


@contextlib.contextmanager
def intercepted(handle: Callable[[SolveCall], Any]) -> Iterator[None]:
    """Every call to solve goes to `handle`, and the user's code gets what that returns."""
    solve = cp_model.CpSolver.solve

    def of_cp_sat(name: str) -> Function:
        def call(solver: cp_model.CpSolver, model: Any, *rest: Any, **named: Any) -> Any:
            callbacks = (*rest, *named.values())  # the spellings name it differently
            proceed = partial(solve, solver, model, *callbacks)
            made = SolveCall(model, proceed, solver, next(iter(callbacks), None), name)
            if name != "SearchForAllSolutions":
                return handle(made)
            before = solver.parameters.enumerate_all_solutions
            solver.parameters.enumerate_all_solutions = True
            try:
                return handle(made)
            finally:
                solver.parameters.enumerate_all_solutions = before

        return call

    def of_problem(name: str) -> Function:
        method = getattr(Problem, name)
        return lambda problem: handle(SolveCall(problem, partial(method, problem), method=name))

    replacements: list[tuple[type, str, Function]] = [
        *((cp_model.CpSolver, name, of_cp_sat(name)) for name in _OF_CP_SAT),
        *((Problem, name, of_problem(name)) for name in _OF_PROBLEM),
    ]
    # In OR-Tools 9.15, `Proto()` lets Python free a part that the model still uses.
    for part in (cp_model.IntVar, cp_model.IntervalVar, cp_model.Constraint):
        replacements.append((part, "Proto", lambda self: self.proto))
    with contextlib.ExitStack() as stack:
        for owner, name, replacement in replacements:
            stack.enter_context(mock.patch.object(owner, name, replacement, create=True))
        _handlers.append(handle)
        stack.callback(_handlers.pop)
        yield
