"""Where a graph's vertices go in its picture. A point is a complex number."""

from cmath import phase, rect
from functools import cache
from itertools import combinations
from math import pi, sqrt
from random import Random

Edges = frozenset[tuple[int, int]]

RADIUS = 0.55  # of a vertex
MOST_UNCROSSED = 25  # edges; with more, crossings are not counted


@cache
def neighbours(n: int, edges: Edges) -> list[list[int]]:
    return [sorted(a + b - vertex for a, b in edges if vertex in (a, b)) for vertex in range(n)]


def side(n: int) -> float:
    return 1.85 * sqrt(n) + 1.4


@cache
def places(n: int, edges: Edges) -> list[complex]:
    """The clearest of a circle and a few layouts by springs."""
    middle = side(n) / 2
    circle = [
        complex(middle, middle) + rect(middle - 0.8, 2 * pi * k / n - pi / 2) for k in range(n)
    ]
    sprung = [_sprung(n, edges, Random(seed)) for seed in range(max(1, min(24, 3000 // n**2)))]
    if n > 30:
        return sprung[0]
    return _tidied(min([*sprung, circle], key=lambda at: _clutter(at, edges)), edges)


def _sprung(n: int, edges: Edges, rng: Random) -> list[complex]:
    at, near = (
        [complex(rng.random(), rng.random()) * n**0.5 for _ in range(n)],
        neighbours(n, edges),
    )
    for heat in range(80, 0, -1):
        centre = sum(at) / n
        for v, here in enumerate(at):
            force = sum(1 / (here - other).conjugate() for other in at if other != here)
            force += (
                sum((at[u] - here) * abs(at[u] - here) for u in near[v]) + (centre - here) * 0.8
            )
            at[v] += rect(min(abs(force), heat / 120), phase(force))
    xs, ys = [each.real for each in at], [each.imag for each in at]

    def stretched(k: float, all_of_them: list[float]) -> float:
        low, extent = min(all_of_them), max(all_of_them) - min(all_of_them)
        return 0.8 + (side(n) - 1.6) * ((k - low) / extent if extent else 0.5)

    return [complex(stretched(x, xs), stretched(y, ys)) for x, y in zip(xs, ys)]


def _tidied(at: list[complex], edges: Edges) -> list[complex]:
    """Nudge one vertex at a time, and keep each nudge that helps."""
    rng, n, least = Random(0), len(at), _clutter(at, edges)
    for _ in range(min(60 * n, 200_000 // (n * (n + len(edges))))):
        moved, vertex = at[:], rng.randrange(n)
        point = moved[vertex] = at[vertex] + rect(rng.random() ** 2, 2 * pi * rng.random())
        is_inside = all(0.8 <= k <= side(n) - 0.8 for k in (point.real, point.imag))
        if is_inside and (mess := _clutter(moved, edges)) < least:
            at, least = moved, mess
    return at


def _clutter(at: list[complex], edges: Edges) -> float:
    """Vertices that are close together, or close to an edge that is not theirs, and crossings."""
    mess = 4 * sum(max(0, 2 - abs(a - b)) ** 2 for a, b in combinations(at, 2))
    for a, b in edges:
        if not (length := abs(at[b] - at[a])):
            continue
        along = [(point - at[a]) / (at[b] - at[a]) for point in at]
        gaps = [abs(z.imag) * length for z in along if 0.01 < z.real < 0.99]
        mess += 0.1 * length + 20 * sum(max(0, RADIUS + 0.25 - gap) ** 2 for gap in gaps)
    for (a, b), (c, d) in combinations(edges, 2) if len(edges) <= MOST_UNCROSSED else ():
        mess += _parts(at[a], at[b], at[c], at[d]) and _parts(at[c], at[d], at[a], at[b])
    return mess


def _parts(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether c and d lie on opposite sides of the line through a and b."""
    along = (b - a).conjugate()
    return ((c - a) * along).imag * ((d - a) * along).imag < -1e-9
