"""Exact, a pseudo-Boolean solver, through CPMpy."""

from collections.abc import Sequence
from typing import Any

from bothways.backends import Monitor
from bothways.backends.common.native import Native
from bothways.backends.common.through_cpmpy import through_cpmpy
from bothways.core.capabilities import Capabilities

CAPABILITIES = Capabilities(incumbents=True, bounds=True)
NEEDS = ("cpmpy", "exact")
NATIVE = Native()


def _minimise(solver: Any, variables: Sequence[Any], monitor: Monitor) -> tuple[int, ...] | None:
    own, exact, best = solver.solver_vars(variables), solver.native_model, None
    while (state := exact.runOnce()) != "UNSAT":  # which says that there is no better solution
        if state == "SAT":
            monitor.improved(best := tuple(exact.getLastSolutionFor(own)))
            exact.boundObjByLastSol()
        monitor.bounded(exact.getDualBound())
    return best


def _statistics(solver: Any) -> dict[str, int]:
    counters = dict(solver.native_model.getStats())
    return {unit: int(counters[unit]) for unit in ("conflicts", "decisions")}


prepare = through_cpmpy(
    "exact", largest=2**30, native=NATIVE, minimise=_minimise, statistics=_statistics
)
