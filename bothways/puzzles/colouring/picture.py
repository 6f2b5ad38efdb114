"""The graph in a replay: its colours, and beside each bare vertex those that it can still take."""

from cmath import rect
from collections.abc import Sequence
from functools import cache
from math import pi

from bothways.core.canvas import BEST, Canvas, Node, Unknowns, When, require, together
from bothways.puzzles.colouring.graphs import numbered
from bothways.puzzles.colouring.placing import RADIUS, Edges, neighbours, places, side
from bothways.puzzles.common.pictures import colour
from bothways.text.phrases import counted, listed

Names = tuple[str, ...]

MOST_VERTICES, MOST_DOTS = 150, 12
NAME_ROOM = 0.8  # well under a disc's width, since bold capitals are wider than most letters
KEY = "The small dots round a bare vertex are the colours that it can still take."


def _graph(canvas: Canvas, n: int, edges: Edges, names: Names) -> None:
    at = places(n, edges)
    canvas.frame(-0.15, -0.2, side(n) + 0.3, side(n) * 1.07 + 0.2)
    canvas.key(KEY)
    for a, b in sorted(edges):
        canvas.line(at[a].real, at[a].imag, at[b].real, at[b].imag, "soft thin")
    for point, name, near in zip(at, names, neighbours(n, edges)):
        joined = listed(names[other] for other in near) if near else "nothing"
        canvas.disc(point.real, point.imag, RADIUS, "card", says=f"{name} is joined to {joined}.")
        canvas.disc(point.real, point.imag, RADIUS, "soft hollow thin")
        canvas.text(point.real, point.imag, name, 0.58, "ink bold", NAME_ROOM)


def _paint(canvas: Canvas, point: complex, name: str, shade: int, when: When | None = None) -> None:
    canvas.disc(point.real, point.imag, RADIUS, colour(shade), layer=5, when=when)
    says = f"It has colour {shade}."
    canvas.text(
        point.real, point.imag, name, 0.58, "black bold", NAME_ROOM, says=says, layer=6, when=when
    )


def _dot(canvas: Canvas, point: complex, shade: int, k: int, when: When | None = None) -> None:
    at = point + rect(RADIUS + 0.2, 0.58 * (shade - (k - 1) / 2) - pi / 2)
    canvas.disc(at.real, at.imag, 0.22, f"{colour(shade)} edged", when=when)
    canvas.text(at.real, at.imag, shade, 0.32, "black", when=when)


def _dots(canvas: Canvas, point: complex, k: int, taken: frozenset[int]) -> None:
    for shade in (shade for shade in range(k) if shade not in taken):
        _dot(canvas, point, shade, k)


def _ring(canvas: Canvas, point: complex, style: str) -> None:
    canvas.disc(point.real, point.imag, RADIUS + 0.04, f"{style} hollow thick", layer=7)


def _edge(canvas: Canvas, a: complex, b: complex) -> None:
    canvas.line(a.real, a.imag, b.real, b.imag, "clash thick")


def _caption(canvas: Canvas, n: int, words: str) -> None:
    canvas.text(side(n) / 2, side(n) * 1.02, words, side(n) / 20, "ink bold")


def of_node(
    canvas: Canvas,
    node: Node,
    n: int,
    edges: Edges,
    colours: int | None = None,
    *,
    known_as: Sequence[str] = (),
) -> None:
    require(n <= MOST_VERTICES)
    painted = node.state if node.solver else _painted(node, n)
    names, at, near = tuple(known_as) or _numbered(n), places(n, edges), neighbours(n, edges)
    k = node.watched.get("k", colours)
    canvas.part(_graph, n, edges, names)
    canvas.part(_caption, n, f"with {counted(k, 'colour')}" if k else "")
    if node.solver and not node.depth and colours is None:
        again = "That was too few. The search starts again" if node.search else "The search starts"
        canvas.note(f"{again} with {counted(k, 'colour')}.")
    stuck = []
    for vertex, point in enumerate(at):
        if vertex in painted:
            canvas.part(_paint, point, names[vertex], painted[vertex])
        elif k:
            taken = frozenset([painted[other] for other in near[vertex] if other in painted])
            if len(taken) >= k:
                stuck.append(vertex)
            if node.solver and k <= MOST_DOTS:
                canvas.part(_dots, point, k, taken)
    for vertex in painted.keys() & node.new:
        canvas.part(_ring, at[vertex], "new")
    # Someone else's solver may never look beyond the next vertex, so a later one is no cause.
    clashes = (
        []
        if node.solver
        else [(a, b) for a, b in sorted(edges) if painted.get(a, -1) == painted.get(b)]
    )
    for a, b in clashes:
        canvas.part(_edge, at[a], at[b])
    if clashes:
        a, b = clashes[0]
        canvas.broken(f"{names[a]} and {names[b]} are joined, and have the same colour.")
    elif node.is_dead_end and stuck and (node.solver or stuck[0] == min({*range(n)} - {*painted})):
        holders = {painted[other]: other for other in near[stuck[0]] if other in painted}
        canvas.part(_ring, at[stuck[0]], "clash")
        for other in holders.values():
            canvas.part(_edge, at[stuck[0]], at[other])
        who = listed(names[other] for other in holders.values())
        what = (
            f"neighbours {who} have all {k} colours"
            if k > 1
            else f"neighbour {who} has the only one"
        )
        canvas.part(Canvas.cause, f"Vertex {names[stuck[0]]} has no colour left: its {what}.")
    elif node.is_dead_end and node.solver and len(painted) == n:
        order = listed(dict.fromkeys(painted[vertex] for vertex in range(n)))
        canvas.part(
            Canvas.cause,
            f"The colours first appear in the order {order}, so this only renames a colouring.",
        )


_numbered = cache(numbered)


def choice(node: Node, *, known_as: Sequence[str] = (), **_: object) -> tuple[str, str]:
    (vertex,) = node.new
    return known_as[vertex] if known_as else f"#{vertex}", str(node.state[vertex])


def _painted(node: Node, n: int) -> dict[int, int]:
    """Someone else's colours may be names, and in a whole array the first value means none."""
    given, first = node.state, (node.root or node).state
    if type(node.solution) is tuple:
        given = dict(enumerate(node.solution))
    elif len(first) == n:
        given = {vertex: each for vertex, each in given.items() if each != first[vertex]}
    require(all(type(each) in (int, str) and vertex in range(n) for vertex, each in given.items()))
    labels = sorted(set(map(str, given.values())))
    return {
        v: each if type(each) is int else labels.index(each)
        for v, each in given.items()
        if each != -1
    }


def of_model(
    canvas: Canvas,
    variables: Unknowns,
    n: int,
    edges: Edges,
    colours: int | None = None,
    *,
    known_as: Sequence[str] = (),
) -> None:
    require(n <= MOST_VERTICES)
    names, at = tuple(known_as) or numbered(n), places(n, edges)
    _graph(canvas, n, edges, names)
    for vertex, point in enumerate(at):
        variable = variables[vertex,]
        require(len(shades := variable.values) <= MOST_VERTICES)
        for shade in shades:
            _paint(canvas, point, names[vertex], shade, when=variable.equals(shade))
            canvas.text(
                point.real, point.imag, "", says=f"Not {shade}: {{}}.", when=variable.lost(shade)
            )
            if shade < MOST_DOTS:
                _dot(canvas, point, shade, min(len(shades), MOST_DOTS), when=variable.keeps(shade))
        canvas.disc(
            point.real,
            point.imag,
            RADIUS + 0.04,
            "clash hollow thick",
            when=together("clash", [variable]),
        )
    for a, b in sorted(edges):
        both = together("clash", [variables[a,], variables[b,]])
        canvas.line(at[a].real, at[a].imag, at[b].real, at[b].imag, "clash thick", when=both)
    canvas.text(
        side(n) / 2,
        side(n) * 1.02,
        "best so far: {} colours",
        side(n) / 20,
        "ink bold",
        when=BEST,
    )
