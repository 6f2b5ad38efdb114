"""Choco, a classic propagation solver, through CPMpy."""

from typing import Any

from bothways.backends.common.native import Native
from bothways.backends.common.through_cpmpy import through_cpmpy
from bothways.model import form
from bothways.model.form.scheduling import Cumulative, NoOverlap, NoOverlap2D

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


def _statistics(solver: Any) -> dict[str, int]:
    # Not get_node_count(): pychoco returns the elapsed time there.
    return {"failures": solver.chc_solver.get_fail_count()}


# Its scheduling constraints add up areas in 32 bits, and lose solutions when those overflow.
prepare = through_cpmpy(
    "choco", largest=21_474_836, native=NATIVE, statistics=_statistics, largest_area=2**30
)
