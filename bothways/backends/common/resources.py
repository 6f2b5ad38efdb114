"""Narrowing for the rules that share out time or space.

Each function reads bounds and then narrows them. Bounds that have gone stale meanwhile are only
wider than they need be, so what follows from them is still true.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from bothways.model.form.expressions import Linear, negated
from bothways.model.form.ranges import Box, Contradiction, minus
from bothways.model.form.scheduling import Activity, Cumulative, NoOverlap, NoOverlap2D, Reservoir


class Window(NamedTuple):
    """When a task can run, if it is present."""

    first_start: int
    last_start: int
    first_end: int
    last_end: int
    size: int  # the least


def _window(box: Box, task: Activity) -> Window:
    return Window(*box.range(task.start), *box.range(task.end), max(box.range(task.size)[0], 0))


def _forbid(box: Box, literals: Iterable[Linear]) -> None:
    """They cannot all be true."""
    undecided = [literal for literal in literals if not box.surely([literal])]
    if not undecided:
        raise Contradiction
    if len(undecided) == 1:
        box.at_most(undecided[0], 0)


def two_tasks(box: Box, rule: NoOverlap) -> None:
    _separate(box, [rule.tasks])


def two_boxes(box: Box, rule: NoOverlap2D) -> None:
    _separate(box, [rule.xs, rule.ys])


def _separate(box: Box, axes: Sequence[Sequence[Activity]]) -> None:
    """Along some axis, one of the two comes first. If only one way is left, it is taken."""
    present = [literal for pair in axes for task in pair for literal in task.only_if]
    orders = [order for a, b in axes for order in ((a, b), (b, a))]
    possible = [(a, b) for a, b in orders if box.range(a.end)[0] <= box.range(b.start)[1]]
    if not possible:
        _forbid(box, present)
    elif len(possible) == 1 and box.surely(present):
        ((before, after),) = possible
        box.at_most(minus(before.end, after.start), 0)


def machine(box: Box, rule: NoOverlap) -> None:
    windows = [_window(box, task) for task in rule.tasks if box.surely(task.only_if)]
    _refuse_overload([(window, 1) for window in windows], 1)


def area(box: Box, rule: NoOverlap2D) -> None:
    """Seen along either axis, the boxes are tasks that share the other axis as their capacity."""
    boxes = [
        (_window(box, x), _window(box, y))
        for x, y in zip(rule.xs, rule.ys)
        if box.surely(x.only_if + y.only_if)
    ]
    for sides in (boxes, [(y, x) for x, y in boxes]) if boxes else ():
        extent = max(y.last_end for _, y in sides) - min(y.first_start for _, y in sides)
        _refuse_overload([(x, y.size) for x, y in sides], extent)


def _refuse_overload(loads: list[tuple[Window, int]], capacity: int) -> None:
    """The work that must be done between a first start and a last end has to fit there."""
    loads = sorted(loads, key=lambda load: load[0].last_end)
    for start in {window.first_start for window, _ in loads}:
        work = 0
        for window, demand in loads:
            if window.first_start >= start:
                work += window.size * demand
                if work > capacity * (window.last_end - start):
                    raise Contradiction


def cumulative(box: Box, rule: Cumulative) -> None:
    """A timetable: wherever a task is put, it runs from its last start until its first end."""
    windows = [_window(box, task) for task in rule.tasks]
    needs = [box.range(demand)[0] for demand in rule.demands]
    sure = [box.surely(task.only_if) for task in rule.tasks]
    loads = [(window, need) for window, need, present in zip(windows, needs, sure) if present]
    profile = _profile(loads)
    box.at_least(rule.capacity, max((height for _, _, height in profile), default=0))
    capacity = box.range(rule.capacity)[1]
    _refuse_overload(loads, capacity)
    for task, demand, window, need, present in zip(rule.tasks, rule.demands, windows, needs, sure):
        if not window.size:
            continue
        blocked = []
        for start, end, height in profile:
            own = need if present and window.last_start <= start < window.first_end else 0
            if height - own + need > capacity:
                blocked.append((start, end))
        first_start = _first_gap(window.first_start, window.size, blocked)
        if need > capacity or first_start > window.last_start:
            _forbid(box, task.only_if)
        elif present:
            backwards = [(-end, -start) for start, end in reversed(blocked)]
            box.at_least(task.start, first_start)
            box.at_most(task.end, -_first_gap(-window.last_end, window.size, backwards))
            box.at_most(demand, capacity)


def _profile(loads: Iterable[tuple[Window, int]]) -> list[tuple[int, int, int]]:
    """The load that is certain, as (start, end, height) in order of time."""
    steps: Counter[int] = Counter()
    for window, need in loads:
        if window.last_start < window.first_end:
            steps[window.last_start] += need
            steps[window.first_end] -= need
    times = sorted(steps)
    heights = accumulate(steps[time] for time in times)
    return [(start, end, height) for (start, end), height in zip(pairwise(times), heights)]


def _first_gap(time: int, size: int, blocked: Iterable[tuple[int, int]]) -> int:
    for start, end in blocked:
        if start < time + size and time < end:
            time = end
    return time


def reservoir(box: Box, rule: Reservoir) -> None:
    """Running dry is overflowing with every change reversed."""
    _refuse_overflow(box, rule, [event.change for event in rule.events], rule.high)
    _refuse_overflow(box, rule, [negated(event.change) for event in rule.events], -rule.low)


def _refuse_overflow(box: Box, rule: Reservoir, changes: list[Linear], limit: int) -> None:
    """The level is least with each inflow at its latest and each outflow at its earliest."""
    events = [
        (event, *box.range(event.time), box.range(change)[0], box.surely(event.only_if))
        for event, change in zip(rule.events, changes)
        if box.possibly(event.only_if)
    ]
    for now in {time for _, first, last, _, _ in events for time in (first - 1, first, last)}:
        room, open_ = limit, []
        for event, first, last, change, sure in events:
            if sure and last <= now:
                room -= change
            elif first <= now:
                room -= min(change, 0)
                open_.append((event, last, change, sure))
        if room < 0:
            raise Contradiction
        for event, last, change, sure in open_:
            if -change > room:  # this outflow is needed by now
                box.at_most(event.time, now)
                for literal in event.only_if:
                    box.at_least(literal, 1)
            elif change > room and sure:
                box.at_least(event.time, now + 1)
            elif change > room and last <= now:
                _forbid(box, event.only_if)
