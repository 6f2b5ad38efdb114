"""Graphs and their colourings, as programs read and print them."""

import re
from collections.abc import Collection

from bothways.core.plain import Solution
from bothways.core.puzzle import Console
from bothways.puzzles.common import printed

_VERTEX_AND_COLOUR = re.compile(r"(\d{1,9})[^\d\n]{1,30}?(\w{1,20}) *$", re.MULTILINE)


def write(n: int, edges: Collection[tuple[int, int]], colours: int) -> str:
    return "\n".join([f"{n} {len(edges)} {colours}", *(f"{a} {b}" for a, b in sorted(edges))])


def read(text: str, n: int, **rest: object) -> dict[str, list[Solution]]:
    lines = _VERTEX_AND_COLOUR.findall(text)
    vertices, found = [int(vertex) for vertex, _ in lines], {"lists": printed.lists(text, n)}
    for first in (0, 1):
        in_order = [*range(first, first + n)]
        found[f"a line for each vertex from {first}"] = [
            tuple(colour for _, colour in lines[at : at + n])
            for at, vertex in enumerate(vertices)
            if vertex == first and vertices[at : at + n] == in_order
        ]
    return found


# Each has one colouring, which a program that misreads the graph will hardly find by luck.
_STRIPS = ((3, 0, 6, 1, 5, 2, 7, 4), (2, 5, 0, 3, 6, 4, 1))
_PROBES = [
    {
        "n": len(strip),
        "edges": frozenset(
            (min(pair), max(pair)) for gap in (1, 2) for pair in zip(strip, strip[gap:])
        ),
        "colours": 3,
    }
    for strip in _STRIPS
]

CONSOLE = Console(
    write=write,
    read=read,
    shape="a list of each vertex's colour, or a line for each vertex",
    probes=[*_PROBES, {**_PROBES[1], "colours": 4}],
    suits=lambda n, **_: n > 3,  # or an echo of the input would look like a colouring
    keeps_to="graphs of four or more vertices",
)
