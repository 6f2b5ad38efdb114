"""Exact, a pseudo-Boolean solver, through CPMpy."""

from bothways.backends._cpmpy import through_cpmpy

NEEDS = ("cpmpy", "exact")

prepare = through_cpmpy("exact", largest=2**30)
