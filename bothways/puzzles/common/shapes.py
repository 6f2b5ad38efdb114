"""What the checkers and drawings have in common."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from typing import Any

from bothways.formats.values import Square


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


def broken_path(
    path: Sequence[Square], usable: Container[Square], stride: tuple[int, int], move: str
) -> str | None:
    """Each move covers `stride`, any way round, and lands on a new usable square."""
    seen = set()
    for square in path:
        if square not in usable:
            return f"{square} is not a usable square"
        if square in seen:
            return f"the path visits {square} twice"
        seen.add(square)
    for a, b in pairwise(path):
        if (abs(a[0] - b[0]), abs(a[1] - b[1])) not in (stride, stride[::-1]):
            return f"from {a} to {b} is not {move}"
    return None


def numbered(path: Sequence[Square], usable: Container[Square], rows: int, cols: int) -> str:
    steps = {square: step for step, square in enumerate(path, 1)}
    return grid(rows, cols, lambda at: steps.get(at, "." if at in usable else "#"))


def is_matrix(solution: Any, n: int) -> bool:
    return type(solution) is tuple and len(solution) == n and all(numbers(r, n) for r in solution)


def as_rows(solution: Any, n: int) -> Any:
    """Cut n * n cells into rows, and leave anything else as it is."""
    if type(solution) is tuple and len(solution) == n * n and type(solution[0]) is not tuple:
        return tuple(solution[at : at + n] for at in range(0, n * n, n))
    return solution


def flagged(solution: Any) -> tuple[Square, ...] | None:
    """The true squares of a dict of Booleans by square, given as its sorted pairs."""
    if type(solution) is not tuple or not solution:
        return None
    if all(
        type(e) is tuple and len(e) == 2 and numbers(e[0], 2) and e[1] in (0, 1) for e in solution
    ):
        return tuple(square for square, flag in solution if flag)
    return None
