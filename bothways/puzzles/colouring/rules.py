"""Graph colouring, up to renaming the colours."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb, isqrt
from random import Random
from typing import Any

from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import Instance, Solution, as_pairs, in_order
from bothways.core.puzzle import (
    Answer,
    Case,
    Puzzle,
    Wording,
    formulations,
    rungs,
)
from bothways.formats.lines import Lines
from bothways.formats.values import collection, whole
from bothways.puzzles.colouring import picture
from bothways.puzzles.colouring.conventions import CONVENTIONS
from bothways.puzzles.colouring.graphs import LARGEST, Graph, is_number, joining, numbered
from bothways.puzzles.colouring.layouts import read_graph
from bothways.puzzles.colouring.placing import Edges
from bothways.text.phrases import counted

Names = Sequence[str]

SHAPE = "a tuple of each vertex's colour, numbered in order of first appearance, like (0, 1, 0, 2)"


def read(graph: str, *, colours: str | None = None, seed: str | None = None) -> Case:
    if sized := re.fullmatch(r"random(\d+):(\d+)", graph):
        n = whole(sized[1], "the number of vertices", 1, LARGEST)
        m = whole(sized[2], f"the number of edges on {n:,} vertices", 0, comb(n, 2))
        return Case(validate(n, random_edges(n, m, whole(seed or 0, "--seed", 0)), colours))
    if seed is not None:
        raise BadInput(f"only a random graph, such as random60:140, has a seed; not {brief(graph)}")
    if named := re.fullmatch(r"(myciel|queen)(\d+)", graph):
        make, most = (mycielski, 9) if named[1] == "myciel" else (queen_graph, 20)
        return Case(validate(*make(whole(named[2], f"the order of {named[1]}", 1, most)), colours))
    items = [[name.strip() for name in item.split("-")] for item in graph.split(",")]
    names = [name for item in items for name in item]
    well_formed = max(map(len, items)) <= 2 and all(re.fullmatch(r"\w[\w ']*", v) for v in names)
    if not well_formed or not (len(names) > 1 or is_number(graph)):
        expected = (
            "--file G.col, edges like 0-1,1-2 or WA-NT,WA-SA, myciel3, queen5 or random60:140"
        )
        raise BadInput(f"expected {expected}, not {brief(graph)}")
    edges = [item for item in items if len(item) == 2]
    if all(map(is_number, names)):
        return Case(validate(max(map(int, names)) + 1, [list(map(int, e)) for e in edges], colours))
    for name in (a for a, b in edges if a == b):
        raise BadInput(f"an edge must join two different vertices, and {name}-{name} does not")
    return _case(joining(items), colours)


def read_file(lines: Lines, *, colours: str | None = None) -> Iterator[Case]:
    yield _case(read_graph(lines), colours, lines.name)


def _case(graph: Graph, colours: str | None, origin: str = "") -> Case:
    n, edges = len(graph.names), [(a, b) for a, b in graph.edges if a != b]
    names = () if graph.names == numbered(n) else graph.names
    return Case(validate(n, edges, colours), origin, graph.remarks, names=names)


def validate(n: Any, edges: Any, colours: Any = None) -> Instance:
    n = whole(n, "the number of vertices", 1, LARGEST)
    found = set()
    for edge in collection(edges, "the edges"):
        ends = sorted({whole(v, "a vertex", 0, n - 1) for v in collection(edge, "an edge")})
        if len(ends) != 2:
            raise BadInput(f"an edge must join two different vertices, and {brief(edge)} does not")
        found.add(tuple(ends))
    limit = (
        {} if colours is None else {"colours": whole(colours, "the number of colours", 1, LARGEST)}
    )
    return {"n": n, "edges": frozenset(found), **limit}


def mycielski(order: int) -> tuple[int, list[tuple[int, int]]]:
    """A graph with no triangle that still needs order + 1 colours."""
    n, edges = 2, [(0, 1)]
    for _ in range(order - 1):
        edges += [shadow for a, b in edges for shadow in ((a, n + b), (b, n + a))]
        edges += [(n + vertex, 2 * n) for vertex in range(n)]
        n = 2 * n + 1
    return n, edges


def queen_graph(side: int) -> tuple[int, list[tuple[int, int]]]:
    """The squares of a board, joined where a queen could move."""
    pairs = combinations(product(range(side), range(side)), 2)
    return side * side, [
        (a * side + b, c * side + d)
        for (a, b), (c, d) in pairs
        if a == c or b == d or c - a == abs(d - b)
    ]


def random_edges(n: int, m: int, seed: int) -> Iterator[tuple[int, int]]:
    """Any m of the pairs, which are numbered in the order 0-1, 0-2, 1-2, 0-3 and so on."""
    for pair in Random(f"{n} {m} {seed}").sample(range(comb(n, 2)), m):
        high = (1 + isqrt(1 + 8 * pair)) // 2
        yield pair - comb(high, 2), high


def canonical(solution: Solution, n: int, **rest: object) -> Solution:
    """Any numbers or strings will do as colours, and so will a dict by vertex."""
    solution = as_pairs(solution)
    if _is_by_vertex(solution, n):
        solution = tuple(map(dict(solution).get, range(n)))
    if not _are_labels(solution) or _uncoloured(solution) is not None:
        return solution
    names = {colour: name for name, colour in enumerate(dict.fromkeys(solution))}
    return tuple(names[colour] for colour in solution)


def _is_by_vertex(solution: Solution, n: int) -> bool:
    """A dict is read as its pairs. Pairs that hold each vertex once may be colour classes."""
    if type(solution) is not tuple or not all(_are_labels(p) and len(p) == 2 for p in solution):
        return False
    keys, vertices = {vertex for vertex, _ in solution}, set(range(n))
    classes = 2 * len(solution) == n and {item for pair in solution for item in pair} == vertices
    return 0 < len(solution) == len(keys) and keys <= vertices and not classes


def _are_labels(solution: Solution) -> bool:
    return type(solution) is tuple and {int, str, type(None)}.issuperset(map(type, solution))


def _uncoloured(solution: Solution) -> int | None:
    """The first such vertex. -1 is the usual mark for one, unless the colours are negative too."""
    marks: set[object] = {None, ""}
    if -1 in solution:
        others = set(solution) - {-1}
        if others and not any(type(colour) is int and colour < 0 for colour in others):
            marks.add(-1)
    return None if marks.isdisjoint(solution) else [c in marks for c in solution].index(True)


def check(
    solution: Solution, n: int, edges: Edges, colours: int | None = None, *, known_as: Names = ()
) -> str | None:
    if not _are_labels(solution) or len(solution) != n:
        raise Misshapen(f"expected {SHAPE}")
    name = known_as or range(n)
    if (bare := _uncoloured(solution)) is not None:
        why = (
            " (beside colours that are not negative, -1 means none)" if solution[bare] == -1 else ""
        )
        return f"vertex {name[bare]} has no colour{why}"
    for a, b in edges:
        if solution[a] == solution[b]:
            return f"vertices {name[a]} and {name[b]} are joined, and have the same colour"
    if colours is not None and used(solution) > colours:
        return f"it uses {used(solution)} colours, and only {colours} are allowed"
    return None


def used(solution: Solution) -> int:
    return len(set(solution))


def draw(solution: Solution, *, known_as: Names = (), **instance: object) -> str:
    names = known_as or numbered(len(solution))
    separator = ", " if any(" " in name for name in names) else " "

    def line(colour: object) -> str:
        vertices = [name for name, own in zip(names, solution) if own == colour]
        more = f" and {len(vertices) - 12} more" if len(vertices) > 12 else ""
        return f"colour {colour}: {separator.join(vertices[:12])}{more}"

    return "\n".join(map(line, in_order(set(solution))))


def title(n: int, edges: Edges, colours: int | None = None) -> str:
    graph = f"{n:,} {'vertex' if n == 1 else 'vertices'} and {counted(len(edges), 'edge')}"
    return f"colouring {graph}" + (f" with at most {counted(colours, 'colour')}" if colours else "")


def conclude(answer: Answer, n: int, edges: Edges, colours: int | None = None) -> str:
    if colours:
        return (
            f"With {counted(colours, 'colour')} it {'can' if answer.exists else 'cannot'} be done."
        )
    return "" if answer.best is None else f"The chromatic number is {answer.best}."


def random(rng: Random, size: int) -> Instance:
    """Graphs from empty to complete, with about as many colours as they need."""
    n, style = min(size, 8), rng.random()
    pairs, needed = list(combinations(range(n), 2)), rng.randint(2, 4)
    if style < 0.08:
        edges, needed = [], 1
    elif style < 0.2:  # complete, or one edge short of that
        edges, needed = rng.sample(pairs, max(0, len(pairs) - rng.randint(0, 1))), n
    elif style < 0.35:  # a ring or a wheel: an odd one needs more colours than its largest clique
        hubs, order = rng.randint(0, 1), rng.sample(range(n), n)
        ring = order[hubs:]
        edges = [(a, b) for a, b in zip(ring, ring[1:] + ring[:1]) if a != b]
        edges, needed = edges + list(product(order[:hubs], ring)), 2 + hubs
    elif style < 0.55:  # a colouring fits all the edges, or all but one
        colour = rng.choices(range(needed), k=n)
        spoilers = [(a, b) for a, b in pairs if colour[a] == colour[b]]
        edges = [pair for pair in pairs if pair not in spoilers and rng.random() < 0.85]
        edges += rng.sample(spoilers, min(len(spoilers), rng.randint(0, 1)))
    else:
        density = rng.uniform(0.3, 0.8)
        edges = [pair for pair in pairs if rng.random() < density]
    colours = max(1, needed + rng.choice([-1, 0, 0, 1] if needed < 4 else [-1, 0]))
    return {"n": n, "edges": edges, "colours": rng.choice([None, colours])}


def smaller(n: int, edges: Edges, colours: int | None = None) -> Iterator[Instance]:
    for gone in range(n):
        rest = [[v - (v > gone) for v in edge] for edge in edges if gone not in edge]
        yield {"n": n - 1, "edges": rest, "colours": colours}


def write(n: int, edges: Edges, colours: int | None = None) -> list[str]:
    items = [f"{a}-{b}" for a, b in sorted(edges)]
    if all(n - 1 not in edge for edge in edges):
        items.append(str(n - 1))
    return [",".join(items), *(["--colours", str(colours)] if colours is not None else [])]


PUZZLE = Puzzle(
    name="colouring",
    read=read,
    check=check,
    handwritten=rungs("colouring", "plain in_order dsatur"),
    models=formulations("colouring", "precedence"),
    minimise=used,
    canonical=canonical,
    draw=draw,
    picture=picture.of_node,
    model_picture=picture.of_model,
    validate=validate,
    read_file=read_file,
    random=random,
    edge_cases=[
        read(graph, colours=k).instance for graph in ("0", "1", "0-1") for k in (None, "1", "3")
    ],
    smaller=smaller,
    wording=Wording(
        about="colour a graph so that neighbours differ, with K colours or the fewest",
        usage="GRAPH [--colours K] [--seed N]",
        example="myciel3",
        aliases={"coloring": "colouring", "--colors": "--colours"},
        ranges={r":\d+\.\.": "edges", r"random\d+\.\.": "vertices"},
        shape=SHAPE,
        repeats="It lists renamings: colourings that differ only in the names of the colours are "
        "the same solution. Bring in the colours one at a time, or ask for --first.",
        title=title,
        conclude=conclude,
        write=write,
    ),
    conventions=CONVENTIONS,
)
