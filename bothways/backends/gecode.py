"""Gecode, a classic propagation solver, through MiniZinc."""

from bothways.backends.common.through_minizinc import ADVICE, PROGRAM, through_minizinc
from bothways.core.capabilities import Capabilities

__all__ = ["ADVICE", "PROGRAM", "prepare"]

CAPABILITIES = Capabilities(incumbents=True)

prepare = through_minizinc("gecode")
