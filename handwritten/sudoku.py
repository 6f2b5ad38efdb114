"""Sudoku. A grid is a tuple of rows, with 0 for a blank, and a solution is the completed grid.

cell     a position, numbered in reading order
unit     a row, a column or a box; it must hold each digit once
peers    the other cells in a cell's three units
domain   the digits that a cell can still take, as a bitmask: digit d is the bit 1 << d
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import isqrt

Grid = tuple[tuple[int, ...], ...]
Cells = tuple[int, ...]


def reading_order(grid: Grid) -> Iterator[Grid]:
    """Fill the first blank with each digit that none of its peers has."""
    n, givens = len(grid), sum(grid, ())

    def extend(cells: Cells) -> Iterator[Grid]:
        if 0 not in cells:
            yield rows(cells, n)
            return
        cell = cells.index(0)
        taken = {cells[peer] for peer in peers(n)[cell]}
        for digit in range(1, n + 1):
            if digit not in taken:
                yield from extend(filled(cells, cell, digit))

    if not clashes(givens, n):
        yield from extend(givens)


def fewest_candidates(grid: Grid) -> Iterator[Grid]:
    """Keep each blank's candidates, and fill the blank that has the fewest."""
    n, givens = len(grid), sum(grid, ())

    def extend(cells: Cells, domains: list[int]) -> Iterator[Grid]:
        if 0 not in cells:
            yield rows(cells, n)
            return
        cell = tightest(cells, domains)
        for digit in digits(domains[cell]):
            remaining = domains[:]
            for peer in peers(n)[cell]:
                remaining[peer] &= ~(1 << digit)
            yield from extend(filled(cells, cell, digit), remaining)

    if not clashes(givens, n):
        yield from extend(givens, candidates(givens, n))


def singles(grid: Grid) -> Iterator[Grid]:
    """Before each guess, fill every cell with one candidate and every digit with one place."""
    n, givens = len(grid), sum(grid, ())

    def extend(cells: list[int], domains: list[int], forced: list[int]) -> Iterator[Grid]:
        while forced:
            if not (
                naked_singles(cells, domains, forced, n) and hidden_singles(domains, forced, n)
            ):
                return
        if 0 not in cells:
            yield rows(cells, n)
            return
        cell = tightest(cells, domains)
        for digit in digits(domains[cell]):
            yield from extend(cells[:], [*domains[:cell], 1 << digit, *domains[cell + 1 :]], [cell])

    domains = [1 << digit if digit else 2 ** (n + 1) - 2 for digit in givens]
    return extend(list(givens), domains, [cell for cell, digit in enumerate(givens) if digit])


def naked_singles(cells: list[int], domains: list[int], forced: list[int], n: int) -> bool:
    """Fill the forced cells, and any peer that this leaves with one candidate. False if stuck."""
    around = peers(n)
    while forced:
        cell = forced.pop()
        bit = domains[cell]
        cells[cell] = bit.bit_length() - 1
        for peer in around[cell]:
            if domains[peer] & bit:
                domains[peer] = left = domains[peer] ^ bit
                if not left:
                    return False
                if left.bit_count() == 1:
                    forced.append(peer)
    return True


def hidden_singles(domains: list[int], forced: list[int], n: int) -> bool:
    """Force each digit that has only one place in a unit. False if one has none."""
    for unit in units(n):
        somewhere = twice = settled = 0
        for cell in unit:
            domain = domains[cell]
            twice |= somewhere & domain
            somewhere |= domain
            if not domain & (domain - 1):
                settled |= domain
        if somewhere.bit_count() < n:
            return False
        if once := somewhere & ~twice & ~settled:
            for cell in unit:
                if bit := domains[cell] & once:
                    domains[cell] = bit & -bit  # if two digits need it, the next pass finds out
                    forced.append(cell)
            return True  # naked singles are cheaper, so they go next
    return True


def tightest(cells: Sequence[int], domains: list[int]) -> int:
    blanks = [cell for cell, digit in enumerate(cells) if not digit]
    return min(blanks, key=lambda cell: domains[cell].bit_count())


def candidates(cells: Cells, n: int) -> list[int]:
    return [sum(1 << d for d in {*range(1, n + 1)} - {cells[p] for p in near}) for near in peers(n)]


def clashes(cells: Cells, n: int) -> bool:
    return any(digit and digit == cells[p] for digit, near in zip(cells, peers(n)) for p in near)


def digits(domain: int) -> list[int]:
    return [digit for digit in range(domain.bit_length()) if domain >> digit & 1]


def filled(cells: Cells, cell: int, digit: int) -> Cells:
    return (*cells[:cell], digit, *cells[cell + 1 :])


def rows(cells: Sequence[int], n: int) -> Grid:
    return tuple(tuple(cells[start : start + n]) for start in range(0, n * n, n))


@cache
def units(n: int) -> list[Cells]:
    side, across = isqrt(n), rows(range(n * n), n)
    corners = [(top, left) for top in range(0, n, side) for left in range(0, n, side)]
    boxes = [sum((row[c : c + side] for row in across[r : r + side]), ()) for r, c in corners]
    return [*boxes, *across, *zip(*across)]


@cache
def peers(n: int) -> list[Cells]:
    return [
        tuple({peer for unit in units(n) if cell in unit for peer in unit} - {cell})
        for cell in range(n * n)
    ]
