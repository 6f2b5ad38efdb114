"""Queens, as programs print them."""

import re
from functools import partial

from bothways.core.plain import Solution
from bothways.core.puzzle import Console
from bothways.puzzles.common import printed

QUEENS = "Qq1Xx*#Oo@♛♕👑"


def read(text: str, n: int) -> dict[str, list[Solution]]:
    cells = text.replace("True", "1").replace("False", "0")
    boards = printed.grids(cells, n, partial(_cells, n), marks="QqXxOo")
    lists, found = printed.lists(text, n), {}
    for mark in filter(cells.__contains__, QUEENS):
        placed = (
            [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == mark]
            for board in boards
        )
        found[f"boards with {mark} for a queen"] = [
            tuple(each) for each in placed if len(each) >= n
        ]
    for first in (0, 1):
        shifted = (tuple(col - first for col in cols) for cols in lists)
        found[f"columns from {first}"] = [s for s in shifted if min(s) >= 0 and max(s) < n]
        found[f"squares from {first}"] = printed.squares(text, n, first)
    if n == 1:  # any count or label looks like this board, so it cannot be seen twice
        return {layout: [(0,)] * bool(seen) for layout, seen in found.items()}
    return found


def _cells(n: int, piece: str) -> str:
    row = printed.characters(piece)
    if numbered := re.fullmatch(rf"\d+(\D{{{n}}})", row):
        return numbered[1]
    return "" if set(row) & set("23456789") else row


CONSOLE = Console(
    write=lambda n: str(n),
    read=read,
    shape="a board with Q or 1 for a queen, or a list of each row's column",
    probes=[{"n": 5}, {"n": 4}, {"n": 6}],
    built_in=printed.any_size,
)
