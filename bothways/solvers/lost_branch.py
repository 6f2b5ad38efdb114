"""How far a backtracker got on the way to a solution that it lost."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from bothways.core.paths import is_library
from bothways.core.plain import Solution, plain
from bothways.process.messages import Send
from bothways.solvers.recursion import first_argument
from bothways.solvers.spec import RunSpec
from bothways.solvers.tracing import Enough, is_new_call, watch

_DEPTHS = {"row", "r", "depth", "level", "k", "i", "index", "pos"}


def last_reached(send: Send, spec: RunSpec, lost: Solution, budget: float) -> Solution | None:
    """The longest partial solution within `lost` that was a node. None if we cannot tell."""
    deadline = perf_counter() + budget
    lengths: dict[str, set[int]] = defaultdict(set)
    others: set[str] = set()
    deepest: dict[str, Solution] = {}

    def tracer(frame: FrameType, event: str, _: Any) -> None:
        if perf_counter() > deadline:
            raise Enough
        if not is_new_call(frame):
            return
        for name, value in _candidates(frame, len(lost)):
            partial = plain(value)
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

    with contextlib.suppress(Enough):
        watch(spec, tracer)
        # The partial solution is a variable that grows. With two such, we would only be guessing.
        growing = [
            name for name in deepest.keys() - others if name == "extend" or len(lengths[name]) > 1
        ]
        best = [name for name in growing if not name.endswith("]")] or growing
        if len({deepest[name] for name in best}) == 1:
            return deepest[best[0]]
    return None


def _is_part(item: Solution, like: Solution) -> bool:
    """Whether it looks like an item of the solution, perhaps with its position."""
    return _outline(item) in (_outline(like), _outline((0, like)))


def _outline(value: Solution) -> object:
    return [*map(_outline, value)] if isinstance(value, tuple) else type(value)


def _candidates(frame: FrameType, length: int) -> Iterator[tuple[str, Any]]:
    """The variables in this call that might hold the partial solution."""
    code = frame.f_code
    if code.co_name == "extend" and isinstance(
        first := first_argument(frame), tuple | list | dict | set | frozenset
    ):
        yield "extend", first
    elif _recurses(code):
        scope = frame.f_locals
        named = {n: frame.f_globals[n] for n in code.co_names if n in frame.f_globals}
        depth = next((v for n, v in scope.items() if n in _DEPTHS and type(v) is int), None)
        for name, value in (named | dict(scope)).items():
            if isinstance(value, tuple | list) and not any(type(item) is bool for item in value):
                yield name, value
                if depth is not None and len(value) == length:  # an array that is filled in place
                    yield f"{name}[:depth]", value[:depth]


def _recurses(code: CodeType) -> bool:
    return code.co_name in (*code.co_freevars, *code.co_names) and not is_library(code.co_filename)
