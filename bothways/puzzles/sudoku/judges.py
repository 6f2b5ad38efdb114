"""LeetCode's problem 37, which is a 9x9 sudoku with one solution."""

from collections.abc import Iterator
from random import Random
from typing import Any

from bothways.core.puzzle import Case
from bothways.formats.tokens import Tokens
from bothways.puzzles.common.format import Format, NoAnswer, compact
from bothways.puzzles.common.inputs import Inputs
from bothways.puzzles.sudoku import generator
from bothways.puzzles.sudoku import rules as sudoku

CELLS = [f"{quote}{symbol}{quote}" for quote in "\"'" for symbol in ".123456789"]


def read(tokens: Tokens) -> Iterator[Case]:
    def row() -> list[int]:
        tokens.expect("[", what="a row")
        cells = [tokens.expect(*CELLS, what='a cell, such as "5" or "."') for _ in range(9)]
        tokens.expect("]", what="the row to end after 9 cells")
        return [int(cell[1].replace(".", "0")) for cell in cells]

    tokens.expect("[", what="a list of 9 rows")
    grid = [row() for _ in range(9)]
    tokens.expect("]", what="the board to end after 9 rows")
    yield Case(sudoku.validate(grid))


def written(grid: Any) -> str:
    return compact(sudoku.in_characters(grid)["grid"])


def write(reports: Any) -> str:
    if not reports[0].solutions:
        raise NoAnswer("This sudoku has no solution.")
    return written(reports[0].solutions[0])


def random(rng: Random, size: int) -> Any:
    return generator.random(rng, 5 + (size + 1) // 2)["grid"]


FORMATS = (
    Format(
        name="leetcode37",
        inputs=Inputs(
            random=random,
            repair=lambda grid: grid if [*map(len, grid)] == [9] * 9 else None,
            text=lambda cases: written(cases[0]),
            promised=lambda reports: reports[0].count == 1,
        ),
        about="LeetCode: fill in a sudoku",
        puzzle=sudoku.PUZZLE,
        task="all",
        best=lambda _: "singles",
        read=read,
        write=write,
        listing=True,
        leetcode=True,
        in_place=True,
    ),
)
