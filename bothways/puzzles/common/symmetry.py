"""The rotations and reflections of a board."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any

from bothways.formats.values import Square, Squares
from bothways.puzzles.common.shapes import as_rows

SquareMap = dict[Square, Square]  # where each square goes


def moves(squares: Squares, *kept: Squares) -> list[SquareMap]:
    """Those of the eight that map these squares, and each kept set, onto themselves."""
    rows, cols = zip(*squares) if squares else ((0,), (0,))
    top, bottom, left, right = min(rows), max(rows), min(cols), max(cols)
    found = []
    for transpose, flip, mirror in product((False, True), repeat=3):
        move = {}
        for row, col in squares:
            r, c = bottom - row if flip else row - top, right - col if mirror else col - left
            move[row, col] = (top + c, left + r) if transpose else (top + r, left + c)
        if all({move[square] for square in part} == part for part in (squares, *kept)):
            found.append(move)
    return found


def on_paths(found: Iterable[SquareMap]) -> list[Callable[[Iterable[Square]], tuple[Square, ...]]]:
    return [partial(_moved, move) for move in found]


def on_sets(found: Iterable[SquareMap]) -> list[Callable[[Iterable[Square]], tuple[Square, ...]]]:
    return [partial(_moved_and_sorted, move) for move in found]


def on_grids(found: Iterable[SquareMap]) -> list[Callable[[Any], Any]]:
    """For solutions that are a whole square board, as a tuple of rows."""
    return [partial(_moved_grid, move) for move in found]


def _moved_grid(move: SquareMap, rows: Any) -> Any:
    return as_rows(tuple(rows[r][c] for _, (r, c) in sorted(move.items())), len(rows))


def _moved(move: SquareMap, squares: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(map(move.__getitem__, squares))


def _moved_and_sorted(move: SquareMap, squares: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(sorted(_moved(move, squares)))
