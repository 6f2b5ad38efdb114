"""Solve each puzzle both ways, as a CP-SAT model and by backtracking, and compare the answers.

The names in `__all__` are the public API. Every submodule is private, whatever its name.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from bothways.core.version import __version__ as __version__

__all__ = [
    "BadInput",
    "CheckReport",
    "DiffReport",
    "Puzzle",
    "Report",
    "Solver",
    "WhyReport",
    "assert_agrees",
    "assert_allows",
    "assert_rejects",
    "assert_same_solutions",
    "check",
    "compare",
    "diff",
    "explore",
    "sweep",
    "why",
]

if _TYPE_CHECKING:
    from bothways.api import (
        BadInput,
        CheckReport,
        DiffReport,
        Puzzle,
        Report,
        WhyReport,
        assert_agrees,
        assert_allows,
        assert_rejects,
        assert_same_solutions,
        check,
        compare,
        diff,
        explore,
        sweep,
        why,
    )
    from bothways.dropin.solver import DropInSolver as Solver
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, because every worker imports this package and needs none of it.
        if name == "Solver":  # within the driver, a Solver is one rung or formulation
            return _import_module("bothways.dropin.solver").DropInSolver
        if name in __all__:
            # A worker may load a puzzle's file, and these two must not bring the commands along.
            home = {"Puzzle": "core.puzzle", "BadInput": "core.errors"}.get(name, "api")
            return getattr(_import_module(f"bothways.{home}"), name)
        raise AttributeError(f"module 'bothways' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
