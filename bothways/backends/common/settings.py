"""Which of a user's parameters CP-SAT gets, to find a solution and to list them all."""

import os
from collections.abc import Collection
from time import monotonic

from ortools.sat.python.cp_model import CpModel, CpSolver
from ortools.sat.python.cp_model_helper import SatParameters

from bothways.backends.common.parameters import time_limit
from bothways.core.runs import StopReason, Unfinished
from bothways.model.cpsat.solver import guard, new_solver
from bothways.text.phrases import listed

PORTFOLIO = 8  # workers. Fewer leave out whole strategies, so a small machine gets as many

# These end a search before it is complete.
_LIMITS = (
    *("max_time_in_seconds", "max_deterministic_time", "max_num_deterministic_batches"),
    *("max_number_of_conflicts", "max_memory_in_mb", "absolute_gap_limit", "relative_gap_limit"),
    *("stop_after_first_solution", "stop_after_presolve", "stop_after_root_propagation"),
)
# With these a list may lose solutions, or repeat them, and still end as if it were complete.
_NOT_FOR_LISTS = (
    *("num_workers", "num_search_workers", "num_full_subsolvers", "shared_tree_num_workers"),
    *("subsolvers", "extra_subsolvers", "ignore_subsolvers", "filter_subsolvers"),
    *("subsolver_params", "interleave_search", "use_shared_tree_search", "num_violation_ls"),
    *("use_lns_only", "use_ls_only", "use_optional_variables", "repair_hint"),
    *("use_probing_search", "cp_model_presolve"),
)
# The task and the captured model already say what these say.
_SPENT = ("enumerate_all_solutions", "fix_variables_to_their_hinted_value")


class Settings:
    """One run's parameters, in protobuf's text format.

    `named` are from the backend's name. `own` are a script's: empty for a user's model that sets
    none, and None for a puzzle's model, which keeps to one thread.
    """

    def __init__(self, named: str = "", own: str | None = None, first: bool = True) -> None:
        self._is_users = own is not None
        self._given = _without(own or "", _SPENT if first else (*_SPENT, *_LIMITS))
        # A script that sets anything searches as it would alone. On a few cores a full portfolio
        # can starve a large model, and so waste the time limit that the script chose.
        self._is_untuned = not str(_without(own or "", _SPENT))
        later = _without(named, ())
        for each in (self._given, later):  # CP-SAT refuses the old spelling beside the new
            if workers := each.num_workers or each.num_search_workers:
                each.num_workers = workers
            each.clear_num_search_workers()
        self._given.merge_from(later)
        self.seconds = time_limit(str(self._given))
        self._deadline: float | None = None

    @property
    def are_ours(self) -> bool:
        """Whether it is left to us how to search on one thread. A seed does not say how."""
        return not self._is_users and not str(_without(str(self._given), ["random_seed"]))

    @property
    def are_empty(self) -> bool:
        return not str(self._given)

    def finder(self, model: CpModel) -> CpSolver:
        solver = new_solver(model)
        solver.parameters.num_workers = 0 if self._is_users else 1
        if self._is_users:
            solver.parameters.clear_random_seed()  # so that it searches as the script would
        self._apply(solver, model, self._given)
        if self._is_untuned and not solver.parameters.num_workers:
            solver.parameters.num_workers = max(PORTFOLIO, os.cpu_count() or 1)
        return solver

    def for_list(self, lister: CpSolver, model: CpModel) -> CpSolver:
        self._apply(lister, model, _without(str(self._given), _NOT_FOR_LISTS))
        return lister

    def why_stopped(self) -> Unfinished:
        """For a search that ended early. CP-SAT does not say which limit it met."""
        if self.seconds is not None and len(self._limits) == 1:
            return Unfinished(StopReason.TIME, f"its own time limit of {self.seconds:g} s")
        which = listed(self._limits, "or") if self._limits else "parameters"
        return Unfinished(StopReason.GAVE_UP, f"stopped by its {which}")

    @property
    def _limits(self) -> list[str]:
        """Those that can stop it short of the status OPTIMAL."""
        given = {line.partition(":")[0] for line in str(self._given).splitlines()}
        return [name for name in _LIMITS if name in given and "gap" not in name]

    def _apply(self, solver: CpSolver, model: CpModel, parameters: SatParameters) -> None:
        if str(parameters):
            solver.parameters.merge_from(parameters)
            guard(solver, model)
        if self.seconds is not None:  # a run may solve several times, and they share the limit
            self._deadline = self._deadline or monotonic() + self.seconds
            solver.parameters.max_time_in_seconds = max(self._deadline - monotonic(), 0)


def _without(text: str, names: Collection[str]) -> SatParameters:
    """A line that starts a field's name starts that field, and only a message has more lines."""
    lines, is_dropped = [], False
    for line in text.splitlines():
        if line[:1].isalpha():
            is_dropped = line.replace(":", " ").split()[0] in names
        if not is_dropped:
            lines.append(line)
    parameters = SatParameters()
    parameters.merge_text_format("\n".join(lines))
    return parameters
