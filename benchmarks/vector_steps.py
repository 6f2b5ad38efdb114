"""What each of the vector counter's ideas saves, in queens placed by a plain copy of its search."""

import numpy as np

from benchmarks.harness import row
from handwritten.compiled.batches import AHEAD, good_order
from handwritten.compiled.vector import plan

N = 12


def placed(free: list[tuple[int, int]], ahead: int) -> int:
    """`free` holds each row that is left, in the order of the search, with its free columns."""
    if not free or not all(columns for _, columns in free[:ahead]):
        return 0
    (at, columns), *rest = free
    queens = [col for col in range(N) if columns >> col & 1]
    return sum(1 + placed(after(rest, at, col), ahead) for col in queens)


def after(free: list[tuple[int, int]], at: int, col: int) -> list[tuple[int, int]]:
    queen = 1 << col
    return [
        (r, m & ~(queen | queen << abs(r - at) | queen >> abs(r - at))) for r, m in free if r != at
    ]


def from_borders(ordered: bool, ahead: int) -> int:
    total = 0
    for *queens, _ in plan(N, frozenset())[1].tolist():
        free = EMPTY
        for square in zip(queens[::2], queens[1::2]):
            free = after(free, *square)
        if ordered:
            masks = np.array([dict(free).get(r, 0) for r in range(N)])
            free = [
                (r, int(masks[r])) for r in good_order(np.array([r for r, _ in free]), masks, N)
            ]
        total += placed([(int(r), m) for r, m in free], ahead)
    return total


EMPTY = [(r, 2**N - 1) for r in range(N)]

if __name__ == "__main__":
    mirrored = placed(EMPTY, 1) / 2
    row("border queens first, and all eight symmetries", mirrored / from_borders(False, 1), "x")
    row("  and tight, central rows first", mirrored / from_borders(True, 1), "x")
    row("  and looking three rows ahead", mirrored / from_borders(True, AHEAD), "x")
