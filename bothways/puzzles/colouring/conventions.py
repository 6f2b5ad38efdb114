"""The forms in which people's solvers take a graph."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from bothways.core.plain import Instance
from bothways.core.puzzle import Conventions
from bothways.puzzles.colouring import picture
from bothways.puzzles.colouring.console import CONSOLE

Neighbours = list[list[int]]


def _as_matrix(neighbours: Neighbours) -> list[list[int]]:
    return [[int(v in near) for v in range(len(neighbours))] for near in map(set, neighbours)]


def _in_form(
    form: Callable[[Neighbours], Any],
    n: int,
    edges: Collection[tuple[int, int]],
    colours: int | None = None,
) -> Instance:
    neighbours: Neighbours = [[] for _ in range(n)]
    for a, b in sorted(edges):
        neighbours[a].append(b)
        neighbours[b].append(a)
    return {"graph": form(neighbours), **({"colours": colours} if colours else {})}


# Two triangles on one side, and a tail. Read in the wrong form, it is coloured wrongly.
_PROBE = {"n": 6, "edges": frozenset({(0, 1), (1, 2), (2, 3), (2, 4), (3, 4), (3, 5), (4, 5)})}

CONVENTIONS = Conventions(
    console=CONSOLE,
    choice=picture.choice,
    optimising=lambda n, edges, colours=None: colours is None,
    forms={
        "an adjacency matrix": partial(_in_form, _as_matrix),
        "lists of neighbours": partial(_in_form, list),
        "a dict of neighbours": partial(_in_form, lambda near: dict(enumerate(near))),
    },
    synonyms={
        "graph": "g|adj.*|matrix|neighbou?rs",
        "n": "v|vertices|(n|num)_?(vertices|nodes)",
        "colours": "m|k|(max|n|num|number_of)_?colou?rs",
    },
    watched=("k",),
    probes=[{**_PROBE, "colours": 3}, _PROBE],
)
