"""Let a user's own `CpSolverSolutionCallback` read a solution that CP-SAT did not find.

Every method of that class comes down to one of a few compiled ones, which read a response that
only CP-SAT can set. So those are wrapped on the class, where `super()` finds them too. A callback
that we have not called gets the compiled method, as before.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from ortools.sat.python.cp_model import CpSolverSolutionCallback
from ortools.sat.python.cp_model_helper import CpSolverResponse, ResponseHelper, SolutionCallback

from bothways.core.sources import Function


@dataclass(frozen=True)
class _Latest:
    response: CpSolverResponse
    stop: Callable[[], None]
    native_time: float  # of CP-SAT's own last response, which changes if CP-SAT calls it again


def _field(name: str) -> Function:
    return lambda latest: getattr(latest.response, name)


_METHODS: dict[str, Function] = {
    "HasResponse": lambda latest: True,
    "Response": lambda latest: latest.response,
    "StopSearch": lambda latest: latest.stop(),
    "Value": lambda latest, x: ResponseHelper.value(latest.response, x),
    "FloatValue": lambda latest, x: ResponseHelper.float_value(latest.response, x),
    "BooleanValue": lambda latest, x: ResponseHelper.boolean_value(latest.response, x),
    "SolutionIntegerValue": lambda latest, index: (
        latest.response.solution[index] if index >= 0 else -latest.response.solution[~index]
    ),
    "SolutionBooleanValue": lambda latest, index: (
        bool(latest.response.solution[max(index, ~index)]) == (index >= 0)
    ),
    "ObjectiveValue": _field("objective_value"),
    "BestObjectiveBound": _field("best_objective_bound"),
    "WallTime": _field("wall_time"),
    "UserTime": _field("user_time"),
    "DeterministicTime": _field("deterministic_time"),
    "NumBooleans": _field("num_booleans"),
    "NumBranches": _field("num_branches"),
    "NumConflicts": _field("num_conflicts"),
    "NumBinaryPropagations": _field("num_binary_propagations"),
    "NumIntegerPropagations": _field("num_integer_propagations"),
}


def call_back(
    callback: CpSolverSolutionCallback, response: CpSolverResponse, stop: Callable[[], None]
) -> None:
    _wrap_the_methods()
    vars(callback)["bothways_latest"] = _Latest(response, stop, SolutionCallback.WallTime(callback))
    callback.OnSolutionCallback()


@cache
def _wrap_the_methods() -> None:
    for name, ours in _METHODS.items():
        setattr(CpSolverSolutionCallback, name, _either(ours, getattr(SolutionCallback, name)))


def _either(ours: Function, native: Function) -> Function:
    def method(callback: CpSolverSolutionCallback, *arguments: Any, **named: Any) -> Any:
        latest = vars(callback).get("bothways_latest")
        if latest and latest.native_time == SolutionCallback.WallTime(callback):
            return ours(latest, *arguments, **named)
        return native(callback, *arguments, **named)

    return method
