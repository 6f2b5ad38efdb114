"""Predict the size of a search from a few random dives, by Knuth's method.

A dive picks one child at random on each level. If the nodes on its way had 10, 8 and 6 children,
it guesses that the tree has 10 nodes on the first level, 80 on the second and 480 on the third.
The average of such guesses tends to the truth.

A lesson's search finds itself through a closure cell. A stand-in there lets us see a node's
children without entering them, and with no change to the solver.
"""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean, median
from time import perf_counter
from types import CellType, FrameType
from typing import Any

from bothways.core.limits import LIMITS
from bothways.core.sources import Function
from bothways.process.messages import Send
from bothways.solvers.spec import RunSpec
from bothways.solvers.tracing import Enough, Tracer, exhaust

CLEAR_DIVES = 10  # in each group, even if the search is plainly hopeless
GROUPS = 3  # the median of a few averages is not carried away by one lucky dive


def estimate(send: Send, spec: RunSpec, limit: float) -> tuple[float, float]:
    """The nodes and seconds of the whole search. The probe is longer when it is a close call."""
    root = _first_call(*spec.bind())
    if root is None:
        return 0, 0
    extend, arguments = root
    assert extend.__closure__
    cell = extend.__closure__[extend.__code__.co_freevars.index(extend.__name__)]
    rng, deadline = random.Random(0), perf_counter() + LIMITS.dives
    groups: list[list[tuple[float, float]]] = [[] for _ in range(GROUPS)]
    while True:
        for group in groups:
            group.append(_dive(extend, arguments, cell, rng))
        nodes, seconds = (median(fmean(d[k] for d in group) for group in groups) for k in (0, 1))
        is_clear = seconds < limit / 20 or (
            seconds > 1000 * limit and len(groups[0]) >= CLEAR_DIVES
        )
        if is_clear or perf_counter() > deadline:
            return nodes, seconds


def _first_call(function: Function, arguments: dict[str, Any]) -> tuple[Function, list[Any]] | None:
    """The search's function and its arguments at the root."""
    root = None

    def on_node(frame: FrameType) -> None:
        nonlocal root
        code, scope = frame.f_code, frame.f_locals
        root = scope[code.co_name], [scope[v] for v in code.co_varnames[: code.co_argcount]]
        raise Enough

    with suppress(Enough), Tracer(function).watching(on_node):
        exhaust(function, arguments)
    return root


def _dive(
    extend: Function, root: list[Any], cell: CellType, rng: random.Random
) -> tuple[float, float]:
    nodes = seconds = 0.0

    def expand(arguments: Any, enter: int | None = None, weight: float = 0.0) -> int:
        """Run one node, entering only the child of that number. Return how many it has."""
        children = 0

        def stand_in(*child: Any) -> Iterator[Any]:
            nonlocal children
            children += 1
            if children == enter:
                visit(child, weight)
                cell.cell_contents = stand_in
            yield from ()

        cell.cell_contents = stand_in
        deque(extend(*arguments), maxlen=0)
        return children

    def visit(arguments: Any, weight: float) -> None:
        nonlocal nodes, seconds
        expand(arguments)  # once to warm the caches, as they would be in a real search
        start = perf_counter()
        children = expand(arguments)
        seconds += weight * (perf_counter() - start)
        nodes += weight
        if children:
            expand(arguments, rng.randint(1, children), min(weight * children, 1e290))

    visit(root, 1.0)
    return nodes, seconds
