"""Solve each puzzle both ways, as a CP-SAT model and by backtracking, and compare the answers.

The names in `__all__` are the public API. Every submodule is private, whatever its name.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["BadInput", "CheckReport", "Puzzle", "Report", "assert_agrees", "check", "compare"]

if _TYPE_CHECKING:
    from bothways._api import assert_agrees, check, compare
    from bothways._check.result import CheckReport
    from bothways._errors import BadInput
    from bothways._results import Report
    from bothways._user_puzzle import Puzzle
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, because every worker imports this package and needs none of it.
        if name in __all__:
            return getattr(_import_module("bothways._api"), name)
        raise AttributeError(f"module 'bothways' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
