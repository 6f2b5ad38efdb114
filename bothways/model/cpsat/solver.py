"""CP-SAT, set up so that an optimum is exact and a list has every solution once."""

from array import array
from collections.abc import Callable, Sequence
from hashlib import blake2b
from threading import Lock

from ortools.sat.python import cp_model

from bothways.model.cpsat.safeguards import has_weak_spots, has_wide_weights, safeguarded


def assignments(model: cp_model.CpModel, seconds: float, most: int) -> list[tuple[int, ...]]:
    """The distinct values of all the variables that turn up in that time, up to `most` of them.

    A short list may be incomplete. With an objective CP-SAT reports only improvements, so clear it.
    """
    return listing(model, seconds, most)[0]


def listing(
    model: cp_model.CpModel, seconds: float, most: int
) -> tuple[list[tuple[int, ...]], bool]:
    """The same, and whether those are all that there are."""
    found: list[tuple[int, ...]] = []
    if most <= 0 or seconds <= 0:
        return found, False

    def keep(values: tuple[int, ...]) -> None:
        found.append(values)
        if len(found) >= most:
            reporter.stop_search()

    reporter = DistinctReporter(range(len(model.proto.variables)), keep)
    model = safeguarded(model) if has_weak_spots(model) else model
    solver = new_lister(model, steady=True)
    solver.parameters.max_time_in_seconds = seconds
    if (status := solver.solve(model, reporter)) == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT ended with status MODEL_INVALID: {solver.solution_info()}")
    complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and len(found) < most
    return found[:most], complete  # the search may not stop at once


def new_lister(model: cp_model.CpModel, steady: bool) -> cp_model.CpSolver:
    solver = new_solver(model)
    solver.parameters.enumerate_all_solutions = True
    if steady:
        if len(model.proto.search_strategy):  # with no strategy, fixed search is disastrous
            solver.parameters.search_branching = cp_model.FIXED_SEARCH
        solver.parameters.use_sat_inprocessing = False
        solver.parameters.linearization_level = 0
    return solver


def new_solver(model: cp_model.CpModel | None = None) -> cp_model.CpSolver:
    """A solver that is safe for this model, or else for any."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # with more, enumeration loses solutions and repeats others
    solver.parameters.random_seed = 0
    solver.parameters.absolute_gap_limit = 0  # or OPTIMAL means only that two doubles are close
    guard(solver, model)
    return solver


def guard(solver: cp_model.CpSolver, model: cp_model.CpModel | None) -> None:
    """Set the parameters on which a proof depends, whatever a user has made of them."""
    solver.parameters.catch_sigint_signal = False  # or a signal would pass for the end of a search
    # Or presolve drops the solutions that it takes to be dominated, and at times the optimum too.
    solver.parameters.keep_all_feasible_solutions_in_presolve = True
    if model is None or has_wide_weights(model):  # looking for one sum in another loses solutions
        solver.parameters.presolve_inclusion_work_limit = 0


class Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, wanted: Sequence[int], emit: Callable[[tuple[int, ...]], None]) -> None:
        super().__init__()
        self._wanted, self._emit = wanted, emit
        self.given_up, self._begun, self._lock = False, False, Lock()

    def give_up(self) -> bool:
        """Report nothing more, unless something has been reported already."""
        with self._lock:
            self.given_up = not self._begun
        return self.given_up

    def on_solution_callback(self) -> None:
        if not self._begun:
            with self._lock:
                self._begun = not self.given_up
        if self._begun:
            self._report()

    def _report(self) -> None:
        self._emit(tuple(map(self.SolutionIntegerValue, self._wanted)))


class DistinctReporter(Reporter):
    """Drops CP-SAT's own repeats. Assignments that differ in any variable are the model's."""

    def __init__(self, wanted: Sequence[int], emit: Callable[[tuple[int, ...]], None]) -> None:
        super().__init__(wanted, emit)
        # A 128-bit digest takes the same room however large the model. Not hash(): -1 and -2 clash.
        self._seen: set[bytes] = set()

    def _report(self) -> None:
        values = list(self.response_proto.solution)
        digest = blake2b(array("q", values), digest_size=16).digest()
        if digest not in self._seen:
            self._seen.add(digest)
            self._emit(tuple([values[index] for index in self._wanted]))
