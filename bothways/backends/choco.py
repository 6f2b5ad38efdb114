"""Choco, a classic propagation solver, through CPMpy."""

from collections.abc import Sequence
from typing import Any

from bothways.backends import Monitor
from bothways.backends.common.native import Native
from bothways.backends.common.through_cpmpy import through_cpmpy
from bothways.core.capabilities import Capabilities
from bothways.model import form
from bothways.model.form.scheduling import Cumulative, NoOverlap, NoOverlap2D

CAPABILITIES = Capabilities(incumbents=True)
NEEDS = ("cpmpy", "pychoco")
NATIVE = Native(
    (
        form.Table,
        form.Element,
        form.Maximum,
        form.Quotient,
        form.Remainder,
        form.Automaton,
        form.Inverse,
        form.Circuit,
        NoOverlap,
        NoOverlap2D,
        Cumulative,
    ),
    varying_tasks=True,
)


def _minimise(solver: Any, variables: Sequence[Any], monitor: Monitor) -> tuple[int, ...] | None:
    own, best = solver.solver_vars(variables), None
    solver.chc_model.set_objective(solver.solver_var(solver.obj), maximize=False)
    solver.chc_solver = solver.chc_model.get_solver()
    while solver.chc_solver.solve():  # each solution is better than the last
        monitor.improved(best := tuple(int(variable.get_value()) for variable in own))
    return best


def _statistics(solver: Any) -> dict[str, int]:
    # Not get_node_count(): pychoco returns the elapsed time there.
    return {"failures": solver.chc_solver.get_fail_count()}


# Its scheduling constraints add up areas in 32 bits, and lose solutions when those overflow.
prepare = through_cpmpy(
    "choco",
    largest=21_474_836,
    native=NATIVE,
    minimise=_minimise,
    statistics=_statistics,
    largest_area=2**30,
)
