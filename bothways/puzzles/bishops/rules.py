"""The most bishops that can stand on a board's usable squares with no two on one diagonal."""

from itertools import combinations

from bothways.core.errors import Misshapen
from bothways.core.plain import Solution, as_pairs
from bothways.core.puzzle import (
    Answer,
    Conventions,
    Published,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.values import Squares
from bothways.puzzles.bishops import picture
from bothways.puzzles.common import boards, inputs
from bothways.puzzles.common.format import Format
from bothways.puzzles.common.shapes import flagged, grid, numbers, pairs
from bothways.puzzles.common.symmetry import moves, on_sets
from bothways.text.phrases import counted

SHAPE = "a tuple of the bishops' squares as (row, column), like ((0, 0), (0, 1))"


def canonical(solution: Solution, squares: Squares) -> Solution:
    """Also accept a dict of Booleans by square, and the whole board as rows of 0 and 1."""
    solution = as_pairs(solution)
    if (placed := flagged(solution)) is not None:
        return placed
    rows, cols = boards.extent(squares)
    # Rows of two look like squares, and are taken for squares if they make a legal placement.
    tall_enough = type(solution) is tuple and len(solution) >= rows
    if (
        tall_enough
        and all(numbers(row) and len(row) >= cols and {0, 1} >= set(row) for row in solution)
        and (not pairs(solution) or check(solution, squares))
    ):
        return tuple((r, c) for r, row in enumerate(solution) for c, flag in enumerate(row) if flag)
    return tuple(sorted(solution)) if pairs(solution) else solution


def check(solution: Solution, squares: Squares) -> str | None:
    if not pairs(solution):
        raise Misshapen(f"expected {SHAPE}")
    for bishop in solution:
        if bishop not in squares:
            return f"the bishop at {bishop} is not on a usable square"
    for a, b in combinations(solution, 2):
        if a == b:
            return f"there are two bishops at {a}"
        if a[0] + a[1] == b[0] + b[1] or a[0] - a[1] == b[0] - b[1]:
            return f"the bishops at {a} and {b} share a diagonal"
    return None


def draw(solution: Solution, squares: Squares) -> str:
    return grid(
        *boards.extent(squares),
        lambda at: "B" if at in solution else "." if at in squares else "#",
    )


def published(squares: Squares) -> Published | None:
    n = boards.side(squares) or 0
    return Published("a comment in OEIS A002465", count=2**n, best=2 * n - 2) if n >= 2 else None


def conclude(answer: Answer, squares: Squares) -> str:
    if answer.best is None:
        return ""
    return f"The board holds {counted(answer.best, 'bishop')} and no more."


PUZZLE = Puzzle(
    name="bishops",
    read=boards.read,
    check=check,
    handwritten=(
        *rungs("bishops", "whole_board by_colour", predictable=True),
        *rungs("bishops", "by_diagonal"),
    ),
    models=formulations("bishops", "diagonals"),
    maximise=len,
    canonical=canonical,
    symmetries=lambda squares: on_sets(moves(squares)),
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    published=published,
    validate=boards.validate,
    read_file=boards.read_file,
    random=boards.random,
    edge_cases=boards.EDGE_CASES,
    wording=Wording(
        about="place the most bishops so that none attacks another",
        usage=boards.USAGE,
        example="5",
        shape=SHAPE,
        title=lambda squares: f"bishops on {boards.described(squares)}",
        conclude=conclude,
        write=boards.write,
    ),
    conventions=Conventions(
        watched=picture.WATCHED,
        silence=lambda squares: [] if squares else [()],
        size=boards.longest_side,
    ),
)


FORMATS = (
    Format(
        name="boj1799",
        inputs=inputs.boards(1, 10, "01", gap=" "),
        about="Baekjoon: the most bishops",
        puzzle=PUZZLE,
        task="first",
        best=lambda _: "by_diagonal",
        read=boards.read_tokens,
        write=lambda reports: f"{reports[0].best}\n",
    ),
)
