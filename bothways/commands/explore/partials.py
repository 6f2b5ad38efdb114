"""Find the search of a user's solver, and the variable that holds its partial solution."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any

from bothways.core.limits import LIMITS
from bothways.core.plain import Solution, as_tuples, plain
from bothways.puzzles.common.shapes import numbers
from bothways.solvers.spec import RunSpec
from bothways.solvers.tracing import Tracer, watch

FIRST_NODES = 200
CONTAINERS = (tuple, list, dict, set, frozenset)

PartialOf = Callable[[FrameType, int], Any]  # takes a node's frame and its depth
Sample = list[tuple[str, Solution, bool]]  # a node's containers: name, value, whether it is ordered


def survey(spec: RunSpec) -> tuple[Tracer, PartialOf]:
    """Watch the start of a run. Give the tracer that found its search, and its partial solution."""
    samples: dict[CodeType, list[Sample]] = defaultdict(list)

    def on_node(frame: FrameType) -> None:
        if len(own := samples[frame.f_code]) <= FIRST_NODES:
            own.append([(k, as_tuples(plain(v)), _is_ordered(v)) for k, v in _containers_in(frame)])

    tracer, _ = watch(spec, on_node, LIMITS.short_slice)
    readers = {routine.code: _reader(samples[routine.code]) for routine in tracer.search}
    return tracer, lambda frame, depth: readers[frame.f_code](frame, depth)


def _reader(samples: list[Sample]) -> PartialOf:
    """The partial solution is a variable that keeps changing."""
    history: dict[str, list[Solution]] = defaultdict(list)
    is_ordered: dict[str, bool] = {}
    for sample in samples:
        for name, value, has_order in sample:
            history[name].append(value)
            is_ordered[name] = has_order

    def merit(name: str) -> tuple[bool, ...]:
        values = history[name]
        changes = sum(a != b for a, b in pairwise(values))
        are_flags = all(numbers(value) and {*value} <= {0, 1} for value in values)
        grows = len(values[0]) <= len(values[min(1, len(values) - 1)])
        return 2 * changes >= len(values) - 1, not are_flags, is_ordered[name], grows

    name = max(history, key=merit, default="")
    values = history[name]
    # An array that is filled in place has old values beyond the depth of the search.
    is_array = all(map(numbers, values)) and len(set(map(len, values))) == 1

    def partial_of(frame: FrameType, depth: int) -> Any:
        value = dict(_containers_in(frame)).get(name, ())
        return value[:depth] if is_array and _is_ordered(value) else value

    return partial_of


def _is_ordered(value: Any) -> bool:
    return not isinstance(value, set | frozenset)


def _containers_in(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """The variables that might hold the partial solution: its own first, and globals last."""
    scope = dict(frame.f_locals)
    scope |= {f"self.{k}": v for k, v in getattr(scope.get("self"), "__dict__", {}).items()}
    scope |= {n: frame.f_globals[n] for n in frame.f_code.co_names if n in frame.f_globals}
    for name, value in scope.items():
        if isinstance(value, CONTAINERS) or type(value).__name__ == "ndarray":
            yield name, value
