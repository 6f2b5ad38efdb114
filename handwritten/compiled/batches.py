"""Count the ways to put one queen in each of some rows, eight boards at a time.

The bitmask search spends most of its time on branches that the processor mispredicts. This one has
none in its inner loop. Each level of the tree has a stack of open boards. A step loads eight,
places a queen on each one's next untried square, and packs the survivors back: the parents that
have squares left to try, and the children that are not yet stuck.

A board is four words: its taken columns, its two sets of diagonals, and the untried squares of the
row that it is about to fill. The diagonals are numbered so that the rows can come in any order:

    rising   bit = col + row - top      `top` is the highest row that is still to be filled
    falling  bit = col + bottom - row   `bottom` is the lowest row that has been looked at

Shifting right by row - top, or by bottom - row, gives the squares that they attack in that row.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from .lanes import BITS, WIDTH, load, nonzero, ones, pack, smaller, spread

Array = NDArray[np.int64]
Stacks = NDArray[np.uint32]

AHEAD = 3  # a child is kept only if each of its next three rows has a free square
BATCH = 128

# A stack's bound. A level is expanded only while the one below holds fewer than BATCH boards, and
# an expansion takes at most BATCH boards, puts back no more, and adds at most one child for each.
# So no stack ever holds 2 * BATCH, and loads and packs reach at most WIDTH words past its top.
PLANE = 2 * BATCH + WIDTH
COLUMNS, RISING, FALLING, UNTRIED, LEVEL = (k * PLANE for k in range(5))


@njit(cache=True)
def new_stacks(levels: int) -> Stacks:
    return np.zeros(levels * LEVEL, np.uint32)


@njit(cache=True)
def window(rows: Array, level: int) -> tuple[int, int]:
    """`top` and `bottom` for the boards on this level."""
    return rows[level:].min(), rows[: level + AHEAD + 1].max()


@njit(inline="always")
def attacks(rising: Any, falling: Any, below_top: int, above_bottom: int) -> Any:
    return rising >> spread(below_top) | falling >> spread(above_bottom)


@njit(inline="always")
def expand(
    stacks: Stacks, sizes: Array, level: int, rows: Array, usable: Array, windows: Array
) -> None:
    """Try one more square on each of the top boards of this level."""
    (top, bottom), (next_top, next_bottom) = windows[level], windows[level + 1]
    row, a, b, c = rows[level], rows[level + 1], rows[level + 2], rows[level + 3]
    usable_a, usable_b, usable_c = spread(usable[a]), spread(usable[b]), spread(usable[c])

    end = level * LEVEL + sizes[level]
    start = parents = end - min(sizes[level], BATCH)
    children = (level + 1) * LEVEL + sizes[level + 1]
    pack(stacks, end + UNTRIED, spread(0), 0)  # spare lanes in the last step have nothing to try

    for at in range(start, end, WIDTH):
        columns, untried = load(stacks, at + COLUMNS), load(stacks, at + UNTRIED)
        rising, falling = load(stacks, at + RISING), load(stacks, at + FALLING)
        queen = untried & -untried

        untried = untried ^ queen
        keep = nonzero(untried)
        pack(stacks, parents + COLUMNS, columns, keep)
        pack(stacks, parents + RISING, rising, keep)
        pack(stacks, parents + FALLING, falling, keep)
        pack(stacks, parents + UNTRIED, untried, keep)
        parents += ones(keep)

        columns = columns | queen
        rising = rising | queen << spread(row - top)
        falling = falling | queen << spread(bottom - row)
        free_a = usable_a & ~(columns | attacks(rising, falling, a - top, bottom - a))
        free_b = usable_b & ~(columns | attacks(rising, falling, b - top, bottom - b))
        free_c = usable_c & ~(columns | attacks(rising, falling, c - top, bottom - c))
        keep = nonzero(smaller(smaller(queen, free_a), smaller(free_b, free_c)))
        pack(stacks, children + COLUMNS, columns, keep)
        pack(stacks, children + RISING, rising >> spread(next_top - top), keep)
        pack(stacks, children + FALLING, falling << spread(next_bottom - bottom), keep)
        pack(stacks, children + UNTRIED, free_a, keep)
        children += ones(keep)

    sizes[level] = parents - level * LEVEL
    sizes[level + 1] = children - (level + 1) * LEVEL


@njit(cache=True, nogil=True)
def count_rows(order: Array, usable: Array, stacks: Stacks) -> int:
    """Fill the rows in this order. There must be as many usable columns as rows, or fewer."""
    last = len(order) - 1
    if last < 1:
        return ones(usable[order[0]]) if last == 0 else 1
    rows = np.full(last + AHEAD, order[last])  # looking past the end sees the last row again
    windows = np.empty((last + 1, 2), np.int64)
    for level in range(last + 1):
        rows[level] = order[level]
        windows[level, 0], windows[level, 1] = window(order, level)

    sizes = np.zeros(last + 1, np.int64)
    stacks[COLUMNS] = stacks[RISING] = stacks[FALLING] = 0
    stacks[UNTRIED], sizes[0] = usable[rows[0]], 1
    total = shallowest = level = 0
    while shallowest < last:
        expand(stacks, sizes, level, rows, usable, windows)
        total += sizes[last]  # the last row has one column left, so a free square is a solution
        sizes[last] = 0
        while shallowest < last and not sizes[shallowest]:
            shallowest += 1
        # Take the deepest full batch. Failing that, the shallowest boards will fill one soonest.
        level = max(level + 1, shallowest)
        while level > shallowest and sizes[level] < BATCH:
            level -= 1
    return total


@njit(cache=True)
def good_order(rows: Array, usable: Array, columns: int) -> Array:
    """Tight and central rows first, for they prune the most.

    The diagonals of a wide board do not all fit in a word. Then rows are taken from the top, which
    narrows the window, until the rest can be put in a good order.
    """
    for fixed in range(len(rows) + 1):
        order = rows.copy()
        for at in range(fixed + 1, len(rows)):  # an insertion sort compiles quickly
            while at > fixed and cost(order[at], usable) < cost(order[at - 1], usable):
                order[at], order[at - 1] = order[at - 1], order[at]
                at -= 1
        tallest = 0
        for level in range(len(rows)):
            top, bottom = window(order, level)
            tallest = max(tallest, bottom - top)
        if columns + tallest <= BITS:
            return order
    raise ValueError("the board is too wide for the lanes")


@njit(cache=True)
def cost(row: int, usable: Array) -> int:
    return int(4 * ones(usable[row]) + abs(2 * row + 1 - len(usable)))
