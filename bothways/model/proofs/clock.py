"""Ask CP-SAT one question after another, within one allowance of time."""

import math
from time import monotonic

from ortools.sat.python import cp_model

from bothways.model.cpsat.logic import Invalid, Undecided
from bothways.model.cpsat.safeguards import has_weak_spots, safeguarded
from bothways.model.cpsat.solver import listing, new_solver


class Clock:
    def __init__(self, seconds: float, careful: bool) -> None:
        """`careful` says that the models have constraints that CP-SAT may get wrong."""
        self._deadline, self.careful = monotonic() + seconds, careful

    @classmethod
    def for_models(cls, seconds: float, *models: cp_model.CpModel) -> "Clock":
        return cls(seconds, any(map(has_weak_spots, models)))

    @property
    def left(self) -> float:
        return self._deadline - monotonic()

    def share(self, part: float, most: float = math.inf) -> "Clock":
        return Clock(min(part * self.left, most), self.careful)

    def tick(self) -> None:
        if self.left <= 0:
            raise Undecided

    def solve(self, model: cp_model.CpModel, light: bool = False) -> list[int] | None:
        """Values for all the variables, optimal if there is an objective, or else None."""
        values, proved = self.best(model, light)
        if not proved:
            raise Undecided
        return values

    def best(self, model: cp_model.CpModel, light: bool = False) -> tuple[list[int] | None, bool]:
        """The best values found in the time, if any, and whether none better can exist.

        `light` is for one of hundreds of like questions, on which CP-SAT's preparation would take
        several times as long as its search.
        """
        self.tick()
        solver = new_solver(model)
        solver.parameters.max_time_in_seconds = max(self.left, 0)
        solver.parameters.symmetry_level = 0  # which costs more than most of these questions do
        if light:
            solver.parameters.cp_model_probing_level = 0
            solver.parameters.max_presolve_iterations = 1
            solver.parameters.presolve_inclusion_work_limit = 0
            solver.parameters.use_sat_inprocessing = False
            solver.parameters.add_lp_constraints_lazily = False
        status = solver.solve(safeguarded(model) if self.careful else model)
        if status == cp_model.MODEL_INVALID:
            raise Invalid
        found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        values = list(solver.response_proto.solution) if found else None
        return values, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    def every(self, model: cp_model.CpModel, most: int) -> list[tuple[int, ...]]:
        """All the assignments, if there are fewer than `most`."""
        self.tick()
        found, complete = listing(model, self.left, most)
        if not complete:
            raise Undecided
        return found
