"""Open knight's tours from a given square."""

from itertools import count, takewhile
from random import Random
from typing import Any

from bothways.core.errors import Misshapen
from bothways.core.plain import Instance, Solution, as_pairs
from bothways.core.puzzle import (
    Conventions,
    Published,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.values import Square, square, whole
from bothways.puzzles.common.boards import LARGEST, full
from bothways.puzzles.common.shapes import broken_path, is_matrix, numbered, pairs
from bothways.puzzles.common.symmetry import moves, on_paths
from bothways.puzzles.knight import picture
from bothways.puzzles.knight.console import CONSOLE

SHAPE = "a tuple of all the squares in the order visited, like ((0, 0), (1, 2), ...)"

FIVE_BY_FIVE = (  # from the example in OEIS A165134, by start square
    (304, 0, 56, 0, 304),
    (0, 56, 0, 56, 0),
    (56, 0, 64, 0, 56),
    (0, 56, 0, 56, 0),
    (304, 0, 56, 0, 304),
)


def read(n: str, *, start: str = "0,0") -> Instance:
    return validate(n, start)


def validate(n: Any, start: Any = (0, 0)) -> Instance:
    n = whole(n, "the board size", 1, LARGEST)
    start = square(start, "the start", n, n)
    return {"n": n} if start == (0, 0) else {"n": n, "start": start}


def canonical(solution: Solution, n: int, start: Square = (0, 0)) -> Solution:
    """Also accept a grid of move numbers, from 0 or from 1. The tour ends where they break off."""
    solution = as_pairs(solution)
    if n == 2 or not is_matrix(solution, n):  # with n = 2, rows would look like squares
        return solution
    at = {move: (r, c) for r, row in enumerate(solution) for c, move in enumerate(row)}
    is_unvisited = sum(row.count(0) for row in solution) > 1
    moves = takewhile(at.__contains__, count(0 if 0 in at and not is_unvisited else 1))
    return tuple(at[move] for move in moves)


def check(solution: Solution, n: int, start: Square = (0, 0)) -> str | None:
    if not pairs(solution):
        raise Misshapen(f"expected {SHAPE}")
    if solution[:1] != (start,):
        return f"the tour does not start at {start}"
    short = f"it visits {len(solution)} of the {n * n} squares" if len(solution) < n * n else None
    return broken_path(solution, full(n, n), (1, 2), "a knight's move") or short


def published(n: int, start: Square = (0, 0)) -> Published | None:
    if n > 5:
        return None
    return Published("OEIS A165134", FIVE_BY_FIVE[start[0]][start[1]] if n == 5 else int(n == 1))


def random(rng: Random, size: int) -> Instance:
    n = min(size, 5)
    return {"n": n, "start": (rng.randrange(n), rng.randrange(n))}


PUZZLE = Puzzle(
    name="knight",
    read=read,
    check=check,
    handwritten=rungs("knight", "plain warnsdorff", predictable=True),
    models=formulations("knight", "circuit"),
    canonical=canonical,
    conventions=Conventions(console=CONSOLE, probes=[{"n": 1}, {"n": 5}]),
    symmetries=lambda n, start=(0, 0): on_paths(moves(full(n, n), frozenset([start]))),
    draw=lambda solution, n, start=(0, 0): numbered(solution, full(n, n), n, n),
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=validate,
    random=random,
    edge_cases=[{"n": n} for n in range(1, 5)],
    wording=Wording(
        about="take a knight to every square exactly once",
        usage="N [--start R,C]",
        example="8 --first",
        shape=SHAPE,
        title=lambda n, start=(0, 0): f"knight's tours of the {n}x{n} board from {start}",
        write=lambda n, start=(0, 0): [str(n), "--start", f"{start[0]},{start[1]}"],
    ),
)
