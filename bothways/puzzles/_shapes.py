"""What the checkers and drawings have in common."""

from collections.abc import Callable
from typing import Any


def numbers(solution: Any, length: int | None = None) -> bool:
    """Whether this is a tuple of whole numbers, of the given length if there is one."""
    return (
        type(solution) is tuple
        and length in (None, len(solution))
        and {int}.issuperset(map(type, solution))
    )


def pairs(solution: Any) -> bool:
    return type(solution) is tuple and all(numbers(item, 2) for item in solution)


def grid(rows: int, cols: int, mark: Callable[[tuple[int, int]], object]) -> str:
    cells = [[str(mark((row, col))) for col in range(cols)] for row in range(rows)]
    width = max((len(cell) for line in cells for cell in line), default=0)
    return "\n".join(" ".join(cell.rjust(width) for cell in line) for line in cells)
