"""Magic squares: 1 to n * n in a square whose rows, columns and long diagonals have one sum."""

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
from bothways.formats.values import whole
from bothways.puzzles.common.boards import full
from bothways.puzzles.common.shapes import as_rows, grid, is_matrix
from bothways.puzzles.common.symmetry import moves, on_grids
from bothways.puzzles.magic import picture
from bothways.puzzles.magic.console import CONSOLE

LARGEST = 20
SHAPE = "a tuple of rows, like ((2, 7, 6), (9, 5, 1), (4, 3, 8))"

UNIQUE = (1, 0, 1, 880, 275305224)  # OEIS A006052, from n = 1


def validate(n: Any) -> Instance:
    return {"n": whole(n, "N", 1, LARGEST)}


def check(solution: Solution, n: int) -> str | None:
    if not is_matrix(solution, n):
        raise Misshapen(f"expected {SHAPE}")
    if absent := set(range(1, n * n + 1)).difference(*solution):
        return f"it does not hold {min(absent)}"
    target = sum(range(n * n + 1)) // n
    lines = {f"row {k}": row for k, row in enumerate(solution)}
    lines |= {f"column {k}": column for k, column in enumerate(zip(*solution))}
    lines["the falling diagonal"] = [row[k] for k, row in enumerate(solution)]
    lines["the rising diagonal"] = [row[n - 1 - k] for k, row in enumerate(solution)]
    for name, line in lines.items():
        if sum(line) != target:
            return f"{name} adds up to {sum(line)}, not {target}"
    return None


def canonical(solution: Solution, n: int) -> Solution:
    solution = as_pairs(solution)
    return as_rows(solution, n)


def published(n: int) -> Published | None:
    if n > len(UNIQUE):
        return None
    return Published("OEIS A006052", UNIQUE[n - 1] * (8 if n > 1 else 1), UNIQUE[n - 1])


PUZZLE = Puzzle(
    name="magic",
    read=validate,
    check=check,
    handwritten=rungs("magic", "full_lines bounded_sums one_in_eight", predictable=True),
    models=(
        *formulations("magic", "sums implied"),
        *formulations("magic", "corners_first", usual=True),
    ),
    canonical=canonical,
    symmetries=lambda n: on_grids(moves(full(n, n))),
    draw=lambda solution, n: grid(n, n, lambda at: solution[at[0]][at[1]]),
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=validate,
    random=lambda rng, size: {"n": min(size, 3)},
    wording=Wording(
        about="fill a square with 1 to N*N so that every line has the same sum",
        usage="N",
        example="3",
        shape=SHAPE,
        title=lambda n: f"magic squares of order {n}",
    ),
    conventions=Conventions(
        console=CONSOLE,
        exploring=("full_lines", "bounded_sums"),
        probes=[{"n": 3}, {"n": 1}],
        choice=picture.choice,
    ),
)
