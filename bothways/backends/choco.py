"""Choco, a classic propagation solver, through CPMpy."""

from bothways.backends._cpmpy import through_cpmpy

NEEDS = ("cpmpy", "pychoco")

prepare = through_cpmpy("choco", largest=21_474_836)
