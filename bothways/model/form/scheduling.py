"""The rules of the frozen form that speak of time, with CP-SAT's meaning at every edge."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice

from bothways.model.form.expressions import Linear

Span = tuple[int, int]  # from a start up to, but not including, an end


@dataclass(frozen=True, slots=True)
class Interval:
    """The parts are a start, a size and an end. An optional interval is an enforced one."""

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        start, size, end = values
        return size >= 0 and start + size == end


@dataclass(frozen=True, slots=True)
class Activity:
    """An interval as other rules see it. It is present if all of `only_if` are true.

    The form always holds its `Interval` too, so a present task's three expressions agree. An
    absent task's can be anything, and its size can be negative.
    """

    start: Linear
    size: Linear
    end: Linear
    only_if: tuple[Linear, ...] = ()


def _parts(tasks: Iterable[Activity]) -> tuple[Linear, ...]:
    return tuple(part for task in tasks for part in (task.start, task.end, *task.only_if))


def _spans(tasks: Iterable[Activity], values: Iterator[int]) -> list[Span | None]:
    """Take the values of `_parts(tasks)` off the front. An absent task has no span."""
    rows = [list(islice(values, 2 + len(task.only_if))) for task in tasks]
    return [(start, end) if all(present) else None for start, end, *present in rows]


def _apart(a: Span | None, b: Span | None) -> bool:
    return a is None or b is None or a[1] <= b[0] or b[1] <= a[0]


@dataclass(frozen=True)
class NoOverlap:
    """Of any two present tasks, one ends by the time the other starts.

    So a task of size 0 may touch another's start or end, but may not lie strictly inside it.
    """

    tasks: tuple[Activity, ...]

    @cached_property
    def parts(self) -> tuple[Linear, ...]:
        return _parts(self.tasks)

    def allows(self, values: list[int]) -> bool:
        return all(_apart(a, b) for a, b in combinations(_spans(self.tasks, iter(values)), 2))


@dataclass(frozen=True)
class NoOverlap2D:
    """Any two boxes are apart along x or along y, in the sense of `NoOverlap`.

    A box is present if both its sides are. One with no area still may not lie inside another.
    """

    xs: tuple[Activity, ...]
    ys: tuple[Activity, ...]

    @cached_property
    def parts(self) -> tuple[Linear, ...]:
        return _parts(self.xs + self.ys)

    def allows(self, values: list[int]) -> bool:
        rest = iter(values)
        boxes = zip(_spans(self.xs, rest), _spans(self.ys, rest))
        return all(_apart(a[0], b[0]) or _apart(a[1], b[1]) for a, b in combinations(boxes, 2))


@dataclass(frozen=True)
class Cumulative:
    """At every time, the demands of the present tasks that are running fit in the capacity.

    A task of size 0 never runs. The capacity is at least 0, even with no tasks. CP-SAT rejects a
    model in which a demand can be negative.
    """

    tasks: tuple[Activity, ...]
    demands: tuple[Linear, ...]
    capacity: Linear

    @cached_property
    def parts(self) -> tuple[Linear, ...]:
        return (*_parts(self.tasks), *self.demands, self.capacity)

    def allows(self, values: list[int]) -> bool:
        rest = iter(values)
        spans = _spans(self.tasks, rest)
        *demands, capacity = rest
        present = [(*span, demand) for span, demand in zip(spans, demands) if span]
        loads = (sum(d for start, end, d in present if start <= t < end) for t, _, _ in present)
        return max(loads, default=0) <= capacity and capacity >= 0


@dataclass(frozen=True, slots=True)
class Event:
    """A change to a reservoir's level, which happens if all of `only_if` are true."""

    time: Linear
    change: Linear
    only_if: tuple[Linear, ...] = ()


@dataclass(frozen=True)
class Reservoir:
    """The level starts at 0 and stays in `low..high`. Events at one time happen together.

    Times may be negative. CP-SAT rejects a model in which 0 is outside the limits.
    """

    events: tuple[Event, ...]
    low: int
    high: int

    @cached_property
    def parts(self) -> tuple[Linear, ...]:
        return tuple(part for e in self.events for part in (e.time, e.change, *e.only_if))

    def allows(self, values: list[int]) -> bool:
        rest = iter(values)
        rows = [list(islice(rest, 2 + len(event.only_if))) for event in self.events]
        happening = [(time, change) for time, change, *active in rows if all(active)]
        levels = (sum(change for time, change in happening if time <= t) for t, _ in happening)
        return all(self.low <= level <= self.high for level in levels)
