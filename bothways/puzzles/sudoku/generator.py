"""Random sudokus, each made by blanking cells of a full grid that is right or nearly right.

Cells are numbered in reading order. No 9x9 grid has more than 50 blanks, because all of its
solutions must be quick to list.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from math import isqrt
from random import Random

from bothways.core.plain import Instance


def random(rng: Random, size: int) -> Instance:
    n = 4 if size < 6 else 9
    cells = _solution(rng, n)
    blanks = _blanks(rng, cells, n, most=min(16, 6 + 2 * size) if n == 4 else 5 * size)
    if rng.random() < 0.35:
        _break_one_rule(rng, cells, n)
        clashes = _clashes(cells, n)
        if clashes and rng.random() < 0.25:  # leave one among the givens
            blanks -= set(clashes.pop(rng.randrange(len(clashes))))
        # A solver may overlook only the cells before a blank, or only those after it.
        ends: list[Callable[[tuple[int, int]], int]] = [min, max, rng.choice]
        hidden = set(map(rng.choice(ends), clashes))
        blanks = hidden | set(sorted(blanks - hidden)[len(hidden) :])
    givens = [0 if cell in blanks else digit for cell, digit in enumerate(cells)]
    return {"grid": tuple(tuple(givens[start : start + n]) for start in range(0, n * n, n))}


def _solution(rng: Random, n: int) -> list[int]:
    """Any full grid can come out of this search, which tries the digits in random orders."""
    cells, homes, used = [0] * n * n, _homes(n), [0] * 3 * n

    def fill(cell: int) -> bool:
        if cell == n * n:
            return True
        row, col, box = homes[cell]
        before = used[row], used[col], used[box]
        digits = list(_free_digits(before[0] | before[1] | before[2], n))
        while digits:
            cells[cell] = digits.pop(int(rng.random() * len(digits)))
            bit = 1 << cells[cell]
            used[row], used[col], used[box] = before[0] | bit, before[1] | bit, before[2] | bit
            if fill(cell + 1):
                return True
        used[row], used[col], used[box] = before
        return False

    fill(0)
    return cells


def _blanks(rng: Random, cells: list[int], n: int, most: int) -> set[int]:
    style = rng.random()
    if style < 0.1:  # a whole row, column and box
        return {cell for kind in range(3) for cell in _units(n)[kind * n + rng.randrange(n)]}
    if style < 0.2:  # two digits, which can then change places
        absent = rng.sample(range(1, n + 1), 2)
        return {cell for cell, digit in enumerate(cells) if digit in absent}
    many = rng.choice([0, 0, 1, most]) if style < 0.45 else rng.randint(most // 3, most)
    return set(rng.sample(range(n * n), many))


def _break_one_rule(rng: Random, cells: list[int], n: int) -> None:
    """Swap digits so that only rows, only columns or only boxes hold one twice."""
    side, in_boxes = isqrt(n), rng.random() < 0.5
    lines = _units(n)[:n] if rng.random() < 0.5 else _units(n)[n : 2 * n]
    pairs = [(a, b) for a, b in combinations(range(n), 2) if (a // side != b // side) == in_boxes]
    one, other = (lines[k] for k in rng.choice(pairs))
    places, digits = [rng.randrange(n)], [cells[cell] for cell in one]
    # To keep the two lines right, go on until each has got back the digit that it gave.
    while in_boxes and (place := digits.index(cells[other[places[-1]]])) != places[0]:
        places.append(place)
    for place in places:
        cells[one[place]], cells[other[place]] = cells[other[place]], cells[one[place]]


def _clashes(cells: list[int], n: int) -> list[tuple[int, int]]:
    return [(a, b) for unit in _units(n) for a, b in combinations(unit, 2) if cells[a] == cells[b]]


@cache
def _free_digits(taken: int, n: int) -> tuple[int, ...]:
    return tuple(digit for digit in range(1, n + 1) if not taken >> digit & 1)


@cache
def _homes(n: int) -> list[tuple[int, int, int]]:
    """Each cell's three units, which are numbered rows first, then columns, and then boxes."""
    side = isqrt(n)
    return [(r, n + c, 2 * n + r - r % side + c // side) for r in range(n) for c in range(n)]


@cache
def _units(n: int) -> list[list[int]]:
    return [[cell for cell in range(n * n) if unit in _homes(n)[cell]] for unit in range(3 * n)]
