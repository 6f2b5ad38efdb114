"""Knight's tours, as programs print them."""

from bothways.core.plain import Solution
from bothways.core.puzzle import Console
from bothways.puzzles.common import printed


def read(text: str, n: int) -> dict[str, list[Solution]]:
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


CONSOLE = Console(
    write=lambda n: str(n),
    read=read,
    shape="a grid of move numbers that starts in the top left corner, or a line of (row, column)",
    probes=[{"n": 5}, {"n": 3}],
    built_in=printed.any_size,
    suits=lambda n, **_: n > 1,
    keeps_to="boards of more than one square",
)
