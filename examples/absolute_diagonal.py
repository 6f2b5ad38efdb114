"""Keying diagonals by abs(row - col) merges each one with its mirror image.

python compare.py check bishops examples/absolute_diagonal.py:wrong
"""

from collections.abc import Callable

Square = tuple[int, int]
Bishops = tuple[Square, ...]


def wrong(squares: frozenset[Square]) -> list[Bishops]:
    return largest(squares, falling=lambda row, col: abs(row - col))


def right(squares: frozenset[Square]) -> list[Bishops]:
    return largest(squares, falling=lambda row, col: row - col)


def largest(squares: frozenset[Square], falling: Callable[[int, int], int]) -> list[Bishops]:
    placements: list[Bishops] = [()]
    for row, col in sorted(squares):
        placements += [
            (*bishops, (row, col))
            for bishops in placements
            if all(r + c != row + col and falling(r, c) != falling(row, col) for r, c in bishops)
        ]
    most = max(map(len, placements))
    return [bishops for bishops in placements if len(bishops) == most]
