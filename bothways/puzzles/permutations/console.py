"""Permutations, as programs read and print them."""

from bothways.core.plain import Solution
from bothways.core.puzzle import Console
from bothways.puzzles.common import printed


def read(text: str, items: tuple[int, ...]) -> dict[str, list[Solution]]:
    return {"lists": printed.lists(text, len(items))}


CONSOLE = Console(
    write=lambda items: f"{len(items)}\n{' '.join(map(str, items))}",
    read=read,
    shape="the items in order, with spaces or commas between them",
    # A program that arranges 1 to n, or that cannot take a sign, must not be right by luck.
    probes=[{"items": (7, -2, 4)}, {"items": (9, -1, 5, 0)}],
    suits=lambda items, m=None: len(items) > 1 and all(type(item) is int for item in items),
    keeps_to="lists of two or more numbers",
)
