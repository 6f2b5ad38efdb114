"""Solve each puzzle both ways, as a CP-SAT model and by backtracking, and compare the answers.

The names in `__all__` are the public API. Every submodule is private, whatever its name.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
