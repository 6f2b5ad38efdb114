"""Magic squares, as programs print them."""

from bothways.core.plain import Solution
from bothways.core.puzzle import Console
from bothways.puzzles.common import printed


def read(text: str, n: int) -> dict[str, list[Solution]]:
    """A grid with an empty cell is a step on the way."""
    grids = printed.grids(text, n, printed.integers)
    return {"grids": [grid for grid in grids if min(map(min, grid)) > 0]}


CONSOLE = Console(
    write=lambda n: str(n),
    read=read,
    shape="n rows of n numbers",
    probes=[{"n": 3}, {"n": 2}],
    built_in=printed.any_size,
    suits=lambda n: n > 1,
    keeps_to="squares of more than one cell",
)
