"""Pumpkin, a solver that learns clauses, through CPMpy."""

from bothways.backends.common.native import Native
from bothways.backends.common.through_cpmpy import through_cpmpy
from bothways.model import form
from bothways.model.form.scheduling import Cumulative, NoOverlap

NEEDS = ("cpmpy", "pumpkin_solver")
NATIVE = Native((form.Table, form.Element, form.Maximum, form.Quotient, NoOverlap, Cumulative))

# Pumpkin 0.5.0 aborts the process if, in explaining a conflict, its product finds one factor fixed
# at 0 and a result that can't be 0. Whether it gets there depends on the order of the search.
prepare = through_cpmpy("pumpkin", largest=2**30, native=NATIVE, multiplies_zero=False)
