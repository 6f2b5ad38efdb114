"""Sudoku, 4x4, 9x9 or 16x16."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import isqrt
from typing import Any

from bothways.core.errors import BadInput, Misshapen
from bothways.core.plain import Instance, Solution, as_pairs
from bothways.core.puzzle import (
    Answer,
    Case,
    Conventions,
    Givens,
    Kind,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.lines import Lines, from_text
from bothways.formats.values import Square, collection, whole
from bothways.puzzles.common.boards import full
from bothways.puzzles.common.shapes import as_rows, is_matrix
from bothways.puzzles.common.symmetry import moves, on_grids
from bothways.puzzles.sudoku import generator, picture
from bothways.puzzles.sudoku.console import CONSOLE
from bothways.puzzles.sudoku.layouts import Grid, read_sudokus
from bothways.puzzles.sudoku.lines import SIDES
from bothways.text.phrases import counted

SHAPE = "a tuple of rows, each a tuple of digits from 1"
EXAMPLE = "..3....8...6.78.3......62.5.5...3..4.........8..2...1.3.16......2.91.7...7....4.."


def read(grid: str) -> Case:
    found = list(read_file(from_text(grid.replace("/", "\n"), "GRID")))
    if problem := next((item for item in found if isinstance(item, BadInput)), None):
        raise BadInput(str(problem).replace("GRID, line 1", "GRID"))
    if len(found) != 1 or not isinstance(found[0], Case):
        raise BadInput(
            "GRID must be one sudoku, such as 81 digits and dots; for a file, use --file"
        )
    return replace(found[0], origin="")


def read_file(lines: Lines) -> Iterator[Case | BadInput]:
    for item in read_sudokus(lines):
        yield item if isinstance(item, BadInput) else _case(item[1], lines.place(item[0]))


def _case(grid: Grid, origin: str = "") -> Case:
    def only(kept: Sequence[Square]) -> Instance:
        return {"grid": _keeping(grid, set(kept))}

    notes = tuple(f"The givens clash: {clash}." for clash in clashes(grid))[:5]
    filled = [(r, c) for r, row in enumerate(grid) for c, digit in enumerate(row) if digit]
    return Case({"grid": grid}, origin, notes, None if notes else Givens("given", filled, only))


def _keeping(grid: Grid, kept: set[Square]) -> Grid:
    return tuple(
        tuple(d * ((r, c) in kept) for c, d in enumerate(row)) for r, row in enumerate(grid)
    )


def validate(grid: Any) -> Instance:
    if isinstance(grid, str):
        return read(grid).instance
    rows = [collection(row, "each row") for row in collection(grid, "the grid")]
    if len(rows) not in SIDES or any(len(row) != len(rows) for row in rows):
        raise BadInput("the grid must have 4, 9 or 16 rows, with as many cells in each")
    return {"grid": tuple(tuple(whole(d, "a cell", 0, len(rows)) for d in row) for row in rows)}


def canonical(solution: Solution, grid: Grid) -> Solution:
    """Also accept one flat sequence, a dict by square, and digits as characters."""
    solution = as_pairs(solution)
    is_flat = type(solution) is tuple and len(solution) == len(grid) ** 2
    if is_flat and all(type(item) is tuple and len(item) == 2 for item in solution):
        solution = tuple(digit for _, digit in solution)
    rows = as_rows(tuple(solution) if isinstance(solution, str) else solution, len(grid))
    if type(rows) is tuple and all(isinstance(row, str | tuple) for row in rows):
        return tuple(tuple(int(d) if str(d).isdecimal() else d for d in row) for row in rows)
    return rows


def check(solution: Solution, grid: Grid) -> str | None:
    n = len(grid)
    if not is_matrix(solution, n):
        raise Misshapen(f"expected {SHAPE}")
    for r, c in product(range(n), repeat=2):
        if not 1 <= solution[r][c] <= n:
            return f"the cell at {r, c} holds {solution[r][c]}"
        if grid[r][c] not in (0, solution[r][c]):
            return f"the given {_named(grid[r][c], n)} at {r, c} has been changed"
    return next(clashes(solution), None)


def clashes(grid: Grid) -> Iterator[str]:
    for kind, squares in _groups(len(grid)):
        digits = [grid[r][c] for r, c in squares if grid[r][c]]
        if len(set(digits)) < len(digits):
            for a, b in combinations(squares, 2):
                if (digit := grid[a[0]][a[1]]) and digit == grid[b[0]][b[1]]:
                    yield f"{a} and {b} share a {kind}, and both hold {_named(digit, len(grid))}"


@cache
def _groups(n: int) -> list[tuple[str, list[Square]]]:
    side, span = isqrt(n), range(n)
    return [
        *(("row", [(k, i) for i in span]) for k in span),
        *(("column", [(i, k) for i in span]) for k in span),
        *(
            ("box", [(k - k % side + i // side, k % side * side + i % side) for i in span])
            for k in span
        ),
    ]


def _named(digit: int, n: int) -> str:
    """A printed grid may have a letter where a solution and a replay have the number."""
    symbol = _symbol(digit, n)
    return symbol if symbol == str(digit) else f"{digit} ({symbol})"


def _symbol(digit: int, n: int) -> str:
    return (".ABCDEFGHIJKLMNOP" if n == 16 else ".123456789")[digit]


def _line(grid: Grid) -> str:
    return "".join(_symbol(digit, len(grid)) for row in grid for digit in row)


def draw(solution: Solution, grid: Grid) -> str:
    n, side = len(grid), isqrt(len(grid))
    lines = []
    for r, row in enumerate(solution or grid):
        if r > 0 and r % side == 0:
            lines.append("-+-".join(["-" * (2 * side - 1)] * side))
        boxes = (row[left : left + side] for left in range(0, n, side))
        lines.append(" | ".join(" ".join(_symbol(digit, n) for digit in box) for box in boxes))
    return "\n".join(lines)


def conclude(answer: Answer, grid: Grid) -> str:
    if max(answer.seen, answer.count or 0) > 1:
        return "It has several solutions, so it is not a proper sudoku."
    if answer.count == 1:
        return "It has exactly one solution."
    return "It has a solution, and may have more." if answer.exists else "It has no solution."


def title(grid: Grid) -> str:
    givens = sum(digit > 0 for row in grid for digit in row)
    return f"a {len(grid)}x{len(grid)} sudoku with {counted(givens, 'given')}"


def symmetries(grid: Grid) -> list[Callable[[Solution], Solution]]:
    """The turns and flips that leave every given where it is."""
    board = full(len(grid), len(grid))
    alike = (
        frozenset((r, c) for r, c in board if grid[r][c] == d) for d in range(1, len(grid) + 1)
    )
    return on_grids(moves(board, *alike))


def in_characters(grid: Grid) -> Instance:
    return {"grid": [[str(digit or ".") for digit in row] for row in grid]}


def in_numpy(grid: Grid) -> Instance:
    import numpy

    return {"grid": numpy.array(grid)}


FORMS: dict[str, Callable[[Grid], Instance]] = {
    'rows of characters, with "." for a blank': in_characters,
    "lists with -1 for a blank": lambda grid: {"grid": [[d or -1 for d in row] for row in grid]},
    "a string with 0 for a blank": lambda grid: {"grid": _line(grid).replace(".", "0")},
    'a string with "." for a blank': lambda grid: {"grid": _line(grid)},
    "lists with None for a blank": lambda grid: {"grid": [[d or None for d in r] for r in grid]},
    "a NumPy array": in_numpy,
}
_PROBES = (  # the first needs a guess, and the others only a look at each row
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179",
    "53.6789126721953481983425678597614234268.3791713924856961537284287419635345286.79",
    ".234341221434.21",
)
KINDS = (
    Kind(
        "grids whose givens clash",
        "grids with legal givens",
        lambda grid: any(clashes(grid)),
        size=9,
    ),
    Kind("4×4 grids", "9×9 grids", lambda grid: len(grid) == 4, size=9),
    Kind("grids with no solution", "grids that have one", unsolvable=True, formats=["leetcode37"]),
)

PUZZLE = Puzzle(
    name="sudoku",
    read=read,
    check=check,
    handwritten=rungs("sudoku", "reading_order fewest_candidates two_rules singles"),
    models=formulations("sudoku", "all_different"),
    canonical=canonical,
    symmetries=symmetries,
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    validate=validate,
    read_file=read_file,
    random=generator.random,
    edge_cases=[{"grid": g} for g in ("1234341221434321", "1134341221434321", "123434122143432.")],
    wording=Wording(
        about="complete the grid, and say whether there are none, one or several ways",
        usage="GRID",
        example=EXAMPLE,
        shape=SHAPE,
        title=title,
        conclude=conclude,
        write=lambda grid: [_line(grid)],
    ),
    conventions=Conventions(
        console=CONSOLE,
        as_case=_case,
        watched=picture.WATCHED,
        choice=picture.choice,
        forms=FORMS,
        probes=[validate(grid) for grid in _PROBES],
        kinds=KINDS,
    ),
)
