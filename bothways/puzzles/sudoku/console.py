"""Sudokus, as programs read and print them."""

from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Console
from bothways.puzzles.common import printed
from bothways.puzzles.sudoku.layouts import Grid

_PROBES = (  # the first has two solutions, and the second has one
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179",
    "6.5789123783216459219453678961872534537.6481282413596717264839539852174645639728.",
)


def write(grid: Grid) -> str:
    return "\n".join(" ".join(map(str, row)) for row in grid)


def read(text: str, grid: Grid) -> dict[str, list[Solution]]:
    """A grid with blanks is the puzzle, or a step on the way."""
    return {"grids": [each for each in _grids(text) if all(map(all, each))]}


def built_in(text: str) -> list[Instance]:
    puzzles = {each for each in _grids(text) if not all(map(all, each))}
    return [{"grid": each} for each in puzzles] if len(puzzles) == 1 else []


def suits(grid: Grid) -> bool:
    """A full grid that comes back may be an answer or an echo."""
    return len(grid) == 9 and not all(map(all, grid))


def _grids(text: str) -> list[Grid]:
    return printed.grids(text, 9, _digits, marks="Xx")


def _digits(piece: str) -> list[int]:
    cells = printed.characters(piece).replace("+", "").replace("!", "")
    return [int(cell) if cell in "123456789" else 0 for cell in cells]


CONSOLE = Console(
    write=write,
    read=read,
    shape="nine rows of nine digits",
    probes=[{"grid": _grids(line)[0]} for line in _PROBES],
    built_in=built_in,
    suits=suits,
    keeps_to="9×9 grids with a blank",
    size=9,
)
