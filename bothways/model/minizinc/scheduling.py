"""Intervals and the rules over them.

Solvers differ on what a task of length 0 means to a global constraint. So no global is given one,
and where there can be one, a predicate of our own says what CP-SAT means.
"""

from collections.abc import Iterator, Sequence

from bothways.model.form import Within
from bothways.model.form.expressions import Linear, negated, total
from bothways.model.form.scheduling import (
    Activity,
    Cumulative,
    Interval,
    NoOverlap,
    NoOverlap2D,
    Reservoir,
)
from bothways.model.minizinc.page import Page, all_of, listed
from bothways.model.minizinc.sums import within


def interval(page: Page, rule: Interval) -> str:
    start, size, end = rule.parts
    slack = total([start, size, negated(end)])
    return all_of([_not_negative(page, size), within(page, Within((slack,), ((0, 0),)))])


def no_overlap(page: Page, rule: NoOverlap, only_if: Sequence[Linear]) -> Iterator[str]:
    solid = [task for task in rule.tasks if _is_solid(page, task)]
    if len(solid) > 1:
        starts, sizes = page.array(t.start for t in solid), page.array(t.size for t in solid)
        if only_if or any(task.only_if for task in solid):
            uses = (_if(page, [*only_if, *task.only_if], Linear((), 1)) for task in solid)
            yield page.call("cumulative", starts, sizes, listed(uses), 1)
        else:
            yield page.call("disjunctive_strict", starts, sizes)
    if len(rule.tasks) > max(len(solid), 1):
        present = listed(page.all_true(task.only_if) for task in rule.tasks)
        yield page.only_if(only_if, page.call("tasks_apart", *_ends(page, rule.tasks), present))


def no_overlap_2d(page: Page, rule: NoOverlap2D, only_if: Sequence[Linear]) -> Iterator[str]:
    boxes = list(zip(rule.xs, rule.ys))
    plain = [box for box in boxes if all(_is_solid(page, t) and not t.only_if for t in box)]
    if len(plain) > 1 and not only_if:
        starts = (page.array(task.start for task in side) for side in zip(*plain))
        sizes = (page.array(task.size for task in side) for side in zip(*plain))
        yield page.call("diffn", *starts, *sizes)
    if len(boxes) > 1 and (only_if or len(plain) < len(boxes)):
        present = listed(page.all_true([*x.only_if, *y.only_if]) for x, y in boxes)
        sides = *_ends(page, rule.xs), *_ends(page, rule.ys)
        yield page.only_if(only_if, page.call("boxes_apart", *sides, present))


def cumulative(page: Page, rule: Cumulative, only_if: Sequence[Linear]) -> Iterator[str]:
    """A task that is absent or has no length is given a length, and demands nothing."""
    yield page.only_if(only_if, _not_negative(page, rule.capacity))
    rows = []
    for task, demand in zip(rule.tasks, rule.demands):
        if page.bounds(task.size)[1] > 0 and page.bounds(demand)[1] > 0:
            runs = [] if _is_solid(page, task) else [f"{page.sum(task.size)} > 0"]
            use = _if(page, [*only_if, *task.only_if], demand, *runs)
            rows.append((page.sum(task.start), _at_least(page, 1, task.size), use))
    if rows:
        yield page.call("cumulative", *map(listed, zip(*rows)), _at_least(page, 0, rule.capacity))


def reservoir(page: Page, rule: Reservoir) -> str:
    if not rule.events:
        return "true"
    # An event that does not happen changes nothing, so the level at its time is a real one too.
    changes = listed(_if(page, event.only_if, event.change) for event in rule.events)
    reach = sum(max(map(abs, page.bounds(event.change))) for event in rule.events)
    times = page.array(event.time for event in rule.events)
    return page.call("reservoir", times, changes, max(rule.low, -reach), min(rule.high, reach))


def _is_solid(page: Page, task: Activity) -> bool:
    return page.bounds(task.size)[0] > 0


def _ends(page: Page, tasks: Sequence[Activity]) -> tuple[str, str]:
    return page.array(task.start for task in tasks), page.array(task.end for task in tasks)


def _not_negative(page: Page, part: Linear) -> str:
    return within(page, Within((part,), ((0, page.bounds(part)[1]),)))


def _at_least(page: Page, least: int, part: Linear) -> str:
    return page.sum(part) if page.bounds(part)[0] >= least else f"max({least}, {page.sum(part)})"


def _if(page: Page, literals: Sequence[Linear], amount: Linear, *conditions: str) -> str:
    """The amount if all the literals and conditions are true, or else 0."""
    condition = all_of([page.all_true(literals), *conditions])
    if condition == "true":
        return page.sum(amount)
    return f"{page.factor(amount)} * bool2int({condition})".removeprefix("1 * ")
