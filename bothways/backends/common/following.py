"""Follow CP-SAT's search for an optimum, and tell a `Monitor` in exact integers."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, isfinite
from threading import Lock

from ortools.sat.python import cp_model

from bothways.backends import UNMONITORED, Monitor
from bothways.model.cpsat.readback import read_objective
from bothways.model.cpsat.stages import size

ROUNDING = Fraction(1, 2**48)  # of the objective's size: a double's last few bits


class Follower(cp_model.CpSolverSolutionCallback):
    def __init__(self, model: cp_model.CpModel, wanted: Sequence[int], monitor: Monitor) -> None:
        super().__init__()
        self._wanted, self._monitor, self._lock = wanted, monitor, Lock()
        self._objective = objective = None if monitor is UNMONITORED else read_objective(model)
        reach = (
            size(model, objective.minimise) + abs(Fraction(objective.offset)) if objective else 0
        )
        self._error = ROUNDING * reach

    def attached(self, solver: cp_model.CpSolver) -> "Follower | None":
        """Have the solver's bounds come here, and return the callback for its `solve`."""
        if not self._objective:
            return None
        solver.best_bound_callback = self._on_bound
        return self

    def on_solution_callback(self) -> None:
        values = tuple(map(self.SolutionIntegerValue, self._wanted))
        self._on_bound(self.best_objective_bound)
        with self._lock:
            self._monitor.improved(values)

    def _on_bound(self, bound: float) -> None:
        """CP-SAT gives it as a double, scaled and offset. Doubt weakens it, to keep it sound."""
        if (objective := self._objective) and isfinite(bound):
            scaled = Fraction(-bound if objective.maximising else bound)
            with self._lock:
                self._monitor.bounded(
                    ceil(scaled / objective.scale - objective.offset - self._error)
                )
