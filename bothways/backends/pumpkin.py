"""Pumpkin, a solver that learns clauses, through CPMpy."""

from collections.abc import Sequence
from typing import Any

from bothways.backends import Monitor
from bothways.backends.common.native import Native
from bothways.backends.common.through_cpmpy import solved, through_cpmpy
from bothways.core.capabilities import Capabilities
from bothways.model import form
from bothways.model.form.scheduling import Cumulative, NoOverlap

CAPABILITIES = Capabilities(incumbents=True)
NEEDS = ("cpmpy", "pumpkin_solver")
NATIVE = Native((form.Table, form.Element, form.Maximum, form.Quotient, NoOverlap, Cumulative))


def _minimise(solver: Any, variables: Sequence[Any], monitor: Monitor) -> tuple[int, ...] | None:
    own = [(variable.is_bool(), solver.solver_var(variable)) for variable in variables]

    def on_solution(found: Any) -> None:
        values = (found.bool_value(v) if is_bool else found.int_value(v) for is_bool, v in own)
        monitor.improved(tuple(map(int, values)))

    return solved(solver, variables, on_solution=on_solution)


# Pumpkin 0.5.0 aborts the process if, in explaining a conflict, its product finds one factor fixed
# at 0 and a result that can't be 0. Whether it gets there depends on the order of the search.
prepare = through_cpmpy(
    "pumpkin", largest=2**30, native=NATIVE, minimise=_minimise, multiplies_zero=False
)
