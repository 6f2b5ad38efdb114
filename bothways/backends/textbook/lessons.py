"""The lesson's modules, which lie outside this package in a checkout and inside it in a wheel."""

from typing import TYPE_CHECKING

from bothways.core.lessons import lesson

__all__ = ["backjumping", "csp", "inference", "learning", "matching"]
__all__ += ["optimising", "ordering", "restarts", "search", "sums"]

if TYPE_CHECKING:
    from handwritten.generic import backjumping, csp, inference, learning, matching  # isort: skip
    from handwritten.generic import optimising, ordering, restarts, search, sums  # isort: skip
else:
    globals().update({name: lesson(f"handwritten.generic.{name}") for name in __all__})
