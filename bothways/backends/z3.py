"""Z3, an SMT solver, through CPMpy."""

from bothways.backends._cpmpy import through_cpmpy

NEEDS = ("cpmpy", "z3")

prepare = through_cpmpy("z3", largest=2**62, optimiser="z3:opt")
