"""How far a backtracker got on the way to a solution that it lost."""

from collections import defaultdict
from collections.abc import Iterator
from types import FrameType
from typing import Any

from bothways.core.plain import Solution, as_tuples, plain
from bothways.process.messages import Send
from bothways.solvers.spec import RunSpec
from bothways.solvers.tracing import first_argument, watch

_DEPTHS = {"row", "r", "depth", "level", "k", "i", "index", "pos"}


def last_reached(send: Send, spec: RunSpec, lost: Solution, seconds: float) -> Solution | None:
    """The longest partial solution within `lost` that was a node. None if we cannot tell."""
    lost = as_tuples(lost)
    lengths: dict[str, set[int]] = defaultdict(set)
    others: set[str] = set()
    deepest: dict[str, Solution] = {}

    def on_node(frame: FrameType) -> None:
        for name, value in _candidates(frame, len(lost)):
            partial = as_tuples(plain(value))
            lengths[name].add(len(partial))
            if lost and not all(_is_part(item, lost[0]) for item in partial):
                others.add(name)  # such as the list of solutions, or another encoding
            on_the_way = (
                set(partial) <= {*lost, *enumerate(lost)}
                if isinstance(value, dict | set | frozenset)
                else partial == lost[: len(partial)]
            )
            if on_the_way and len(partial) >= len(deepest.get(name, ())):
                deepest[name] = partial

    tracer, is_whole = watch(spec, on_node, seconds)
    # The partial solution is a variable that grows. With two such, we would only be guessing.
    growing = [
        name
        for name in deepest.keys() - others
        if len(lengths[name]) > 1 or (tracer.nodes == 1 and lengths[name] == {0})
    ]
    best = [name for name in growing if not name.endswith("]")] or growing
    return deepest[best[0]] if is_whole and len({deepest[name] for name in best}) == 1 else None


def _is_part(item: Solution, like: Solution) -> bool:
    """Whether it looks like an item of the solution, perhaps with its position."""
    return _outline(item) in (_outline(like), _outline((0, like)))


def _outline(value: Solution) -> object:
    return [*map(_outline, value)] if isinstance(value, tuple) else type(value)


def _candidates(frame: FrameType, length: int) -> Iterator[tuple[str, Any]]:
    """The variables in this call that might hold the partial solution."""
    scope = dict(frame.f_locals)
    if isinstance(first := first_argument(frame), dict | set | frozenset):
        yield "the first argument", first
    named = {n: frame.f_globals[n] for n in frame.f_code.co_names if n in frame.f_globals}
    depth = next((v for n, v in scope.items() if n in _DEPTHS and type(v) is int), None)
    for name, value in (named | scope).items():
        if isinstance(value, tuple | list) and not any(type(item) is bool for item in value):
            yield name, value
            if depth is not None and len(value) == length:  # an array that is filled in place
                yield f"{name}[:depth]", value[:depth]
