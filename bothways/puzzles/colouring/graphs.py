"""A graph as it was written: its vertices by name, and the edges between them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bothways.text.phrases import listed

LARGEST = 2000


@dataclass(frozen=True)
class Graph:
    names: tuple[str, ...]
    edges: frozenset[tuple[int, int]]  # between places in `names`; loops are still here
    notes: tuple[str, ...] = ()

    @property
    def remarks(self) -> tuple[str, ...]:
        loops = [self.names[a] for a in sorted(a for a, b in self.edges if a == b)[:10]]
        dropped = (
            [f"Self-loops were dropped, at the file's vertex {listed(loops)}."] if loops else []
        )
        return (*self.notes, *dropped)


def is_number(name: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,18}", name))


def numbered(n: int, first: int = 0) -> tuple[str, ...]:
    return tuple(map(str, range(first, first + n)))


def joining(items: Sequence[Sequence[str]], notes: Iterable[str] = ()) -> Graph:
    """Each item is an edge or a lone vertex. Numbers are sorted, and names keep their order."""
    names = list(dict.fromkeys(name for item in items for name in item))
    if all(map(is_number, names)):
        names = list(map(str, sorted(set(map(int, names)))))
        items = [[str(int(name)) for name in item] for item in items]
    place = {name: at for at, name in enumerate(names)}
    edges = frozenset((place[item[0]], place[item[1]]) for item in items if len(item) == 2)
    return Graph(tuple(names), edges, tuple(notes))
