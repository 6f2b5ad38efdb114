"""Z3, an SMT solver, through CPMpy."""

from collections.abc import Sequence
from typing import Any

from bothways.backends import Monitor
from bothways.backends.common.native import Native
from bothways.backends.common.through_cpmpy import solved, through_cpmpy
from bothways.core.capabilities import Capabilities
from bothways.model import form

CAPABILITIES = Capabilities(incumbents=True)
NEEDS = ("cpmpy", "z3")
NATIVE = Native((form.Odd, form.Quotient, form.Remainder))


def _minimise(solver: Any, variables: Sequence[Any], monitor: Monitor) -> tuple[int, ...] | None:
    own = solver.solver_vars(variables)

    def on_model(model: Any) -> None:
        values = zip(variables, (model.eval(each, model_completion=True) for each in own))
        monitor.improved(tuple(int(bool(x)) if v.is_bool() else x.as_long() for v, x in values))

    solver.native_model.set_on_model(on_model)
    return solved(solver, variables)


def _statistics(solver: Any) -> dict[str, int]:
    counters = dict(iter(solver.native_model.statistics()))
    # Each name has a prefix if the SAT engine did the work, and is missing if its count is 0.
    return {
        unit: int(counters.get(unit, 0) + counters.get(f"sat {unit}", 0))
        for unit in ("conflicts", "decisions")
    }


prepare = through_cpmpy(
    "z3",
    largest=2**62,
    native=NATIVE,
    optimiser="z3:opt",
    minimise=_minimise,
    statistics=_statistics,
)
