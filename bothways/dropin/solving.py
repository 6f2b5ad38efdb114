"""One call to `CpSolver.solve`, carried out by a backend."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model_helper import CpSolverResponse, CpSolverStatus

from bothways.core.errors import BadInput, Unsupported, brief
from bothways.core.scores import Score
from bothways.dropin.assumptions import core
from bothways.dropin.callbacks import call_back
from bothways.dropin.parameters import is_within_gap, require_possible
from bothways.dropin.search import BackendSearch, WallTimer, check
from bothways.model.capture.intercept import SolveCall
from bothways.model.capture.recording import recorded
from bothways.model.cpsat.readback import read_objective
from bothways.model.cpsat.stages import bounds
from bothways.model.evaluator import Values
from bothways.model.inspection import Inspection

# A CpSolver answers every question from its response, and passes `stop_search` to its wrapper.
_RESPONSE, _WRAPPER = "_CpSolver__response", "_CpSolver__solve_wrapper"
_READERS = ("value", "values", "float_value", "float_values", "boolean_value", "boolean_values")
_COUNTERS = {  # CP-SAT's, and the nearest that a backend may have
    "num_conflicts": ("conflicts", "failures"),
    "num_branches": ("branches", "decisions", "nodes", "assignments"),
}


def solve_on(backend: str, call: SolveCall) -> CpSolverStatus:
    """Leave the call's solver as its own `solve` would have, and return the status."""
    solver = call.solver
    assert solver
    if not {_RESPONSE, _WRAPPER} <= vars(solver).keys():
        raise BadInput("bothways cannot stand in for the CpSolver of this version of OR-Tools")
    if not isinstance(call.model, cp_model.CpModel):
        raise BadInput(f"solve was called on {brief(call.model)}, which is not a CpModel")
    if not isinstance(call.callback, cp_model.CpSolverSolutionCallback | None):
        raise TypeError(f"expected a CpSolverSolutionCallback, not {brief(call.callback)}")
    require_possible(solver.parameters, backend)
    response = CpSolverResponse()
    _keep(solver, response)  # if this solve fails, the last one's solution must not pass for its
    if problem := call.model.validate() or _invalid_limit(solver.parameters.max_time_in_seconds):
        response.status, response.solution_info = cp_model.MODEL_INVALID, problem
    else:
        solve = _Solve(backend, solver, call.model, call.callback)
        vars(solver)[_WRAPPER] = solve
        try:
            response = solve.run()
        finally:
            vars(solver)[_WRAPPER] = None
    _keep(solver, response)
    status: CpSolverStatus = response.status
    return status


def _invalid_limit(seconds: float) -> str:
    return "" if seconds >= 0 else f"max_time_in_seconds cannot be {seconds}"


def _keep(solver: cp_model.CpSolver, response: CpSolverResponse) -> None:
    """With no solution CP-SAT's readers give arbitrary numbers, so there they raise instead."""
    vars(solver)[_RESPONSE] = response
    is_solved = response.status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    for name in _READERS:
        vars(solver).pop(name, None)
        is_overridden = getattr(type(solver), name) is not getattr(cp_model.CpSolver, name)
        if not (is_solved or is_overridden):
            vars(solver)[name] = partial(_no_solution, response.status.name)


def _no_solution(status: str, *_: object, **__: object) -> NoReturn:
    raise RuntimeError(f"there is no solution to read, because the status is {status}")


class _Solve:
    """Follows one search, and checks each solution before the program can see it."""

    def __init__(
        self,
        backend: str,
        solver: cp_model.CpSolver,
        model: cp_model.CpModel,
        callback: cp_model.CpSolverSolutionCallback | None,
    ) -> None:
        self._backend, self._solver, self._callback = backend, solver, callback
        self._parameters = parameters = solver.parameters
        self._timer = WallTimer(parameters.max_time_in_seconds)
        self._model = model.clone()  # a parameter may add constraints, and a callback may too
        captured = recorded(self._model, parameters)
        self._inspection = Inspection(captured)
        try:
            self._objective = objective = read_objective(model)
        except Unsupported as why:
            raise BadInput(f"{backend} cannot solve this model: {why}") from None
        # With an objective CP-SAT reports only improvements, even when it is told to enumerate.
        lists = parameters.enumerate_all_solutions and not objective
        self._search = BackendSearch(
            backend, captured.text, self._timer, self._found, self._bounded, lists, str(parameters)
        )
        self._solutions: deque[Values] = deque(maxlen=max(parameters.solution_pool_size, 1))
        self._value: Score = 0  # of the latest solution, which is the best
        self._bound: Score = (
            objective.of_sum(bounds(model, objective.minimise)[0]) if objective else 0
        )
        self._error: Exception | None = None

    def stop_search(self) -> None:
        self._timer.is_stopped = True

    def run(self) -> CpSolverResponse:
        try:
            is_finished = self._search.run()
        except KeyboardInterrupt:
            if not self._parameters.catch_sigint_signal:
                raise
            is_finished = False
        if self._error:
            raise self._error
        if not self._solutions:
            response = self._response(cp_model.INFEASIBLE if is_finished else cp_model.UNKNOWN)
            if is_finished:
                assumed = core(self._backend, self._model, self._timer)
                response.sufficient_assumptions_for_infeasibility.extend(assumed)
            return response
        if is_finished and not (self._search.lists or self._search.is_answered):
            raise self._refuted("that there is no solution")
        response = self._response(cp_model.OPTIMAL if is_finished else cp_model.FEASIBLE)
        if self._parameters.fill_additional_solutions_in_response:
            for values in reversed(self._solutions):
                check(self._backend, self._inspection, values)
                response.additional_solutions.add().values.extend(values)
        return response

    def _found(self, values: Values, is_last: bool) -> None:
        value = self._objective.value(dict(enumerate(values))) if self._objective else 0
        is_news = self._search.lists or not self._solutions or self._beats(value, self._value)
        if is_news:
            self._solutions.append(values)
            self._value = value
        if is_last:
            self._bound = value
        if is_news and self._callback is not None:
            status = cp_model.OPTIMAL if is_last else cp_model.FEASIBLE
            self._tell(call_back, self._callback, self._response(status), self.stop_search)
        self._stop_if_satisfied()

    def _bounded(self, bound: Score) -> None:
        if self._beats(self._bound, bound):
            self._bound = bound
            if self._solver.best_bound_callback:
                self._tell(self._solver.best_bound_callback, float(bound))
            self._stop_if_satisfied()

    def _stop_if_satisfied(self) -> None:
        if self._solutions and (
            self._parameters.stop_after_first_solution
            or is_within_gap(self._parameters, float(self._value), float(self._bound))
        ):
            self.stop_search()

    def _tell(self, function: Callable[..., Any], *arguments: Any) -> None:
        """The program's own error is kept for later, so that it is not taken for the worker's."""
        try:
            function(*arguments)
        except Exception as error:
            self._error = error
            self.stop_search()

    def _beats(self, a: Score, b: Score) -> bool:
        return a > b if self._objective and self._objective.maximising else a < b

    def _response(self, status: CpSolverStatus) -> CpSolverResponse:
        response, statistics = CpSolverResponse(), self._search.statistics
        response.status, response.solution_info = status, self._backend
        response.wall_time = response.user_time = self._timer.seconds
        if status != cp_model.INFEASIBLE:
            response.best_objective_bound = float(self._bound)
        for counter, names in _COUNTERS.items():
            setattr(response, counter, next((statistics[n] for n in names if n in statistics), 0))
        if self._solutions:
            check(self._backend, self._inspection, self._solutions[-1])
            if self._beats(self._value, self._bound):
                raise self._refuted(f"that no solution is better than {float(self._bound):g}")
            response.solution.extend(self._solutions[-1])
            response.objective_value = float(self._value)
        return response

    def _refuted(self, claim: str) -> RuntimeError:
        return RuntimeError(f"the backend {self._backend} claims {claim}, and yet it found one")
