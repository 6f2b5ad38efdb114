"""Knight's tours, as programs print them."""

from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Console
from bothways.formats.values import Square
from bothways.puzzles.common import printed


def read(text: str, n: int, start: Square = (0, 0)) -> dict[str, list[Solution]]:
    """A program is never told where to start, so a tour from elsewhere is no wrong answer."""
    return {
        layout: [tour for tour in tours if tour[0] == start]
        for layout, tours in _tours(text, n).items()
    }


def _tours(text: str, n: int) -> dict[str, list[tuple[Square, ...]]]:
    """A grid that lacks a move is a step on the way."""
    grids, found = printed.grids(text, n, printed.integers), {}
    visits = [
        {move: (r, c) for r, row in enumerate(g) for c, move in enumerate(row)} for g in grids
    ]
    for first in (0, 1):
        moves = range(first, first + n * n)
        tours = [tuple(at[move] for move in moves) for at in visits if at.keys() == {*moves}]
        found[f"grids of moves from {first}"] = tours
        found[f"squares from {first}"] = printed.squares(text, n * n, first)
    return found


def built_in(text: str) -> list[Instance]:
    """The size and the first square of its first tour."""
    found = []
    for size in printed.any_size(text):
        for tours in filter(None, _tours(text, size["n"]).values()):
            start = tours[0][0]
            if all(0 <= place < size["n"] for place in start):
                found.append({**size, "start": start} if any(start) else size)
    return found


CONSOLE = Console(
    write=lambda n, **_: str(n),
    read=read,
    shape="a grid of move numbers that starts in the top left corner, or a line of (row, column)",
    probes=[{"n": 5}, {"n": 3}],
    built_in=built_in,
    suits=lambda n, **_: n > 1,
    keeps_to="boards of more than one square",
)
