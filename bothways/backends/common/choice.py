"""Which propagators enforce each rule of the frozen form."""

from collections.abc import Iterator
from itertools import combinations

from bothways.backends.common import narrowing, resources
from bothways.backends.common.narrowing import Narrowing
from bothways.backends.common.propagators import (
    UNBOUNDED,
    AllDifferent,
    Bounds,
    Divides,
    Enforced,
    LastVariable,
    NoSubtour,
    OneCycle,
    Propagator,
    Rows,
)
from bothways.model import form
from bothways.model.form import Constraint, Within
from bothways.model.form.expressions import Linear, Values, negated, total, variables_in
from bothways.model.form.scheduling import Cumulative, Interval, NoOverlap, NoOverlap2D, Reservoir


def propagators(constraint: Constraint) -> Iterator[Propagator]:
    rule, only_if = constraint.rule, constraint.only_if
    exact = LastVariable(
        variables_in((*rule.parts, *only_if)), constraint.holds, type(rule).__name__.lower()
    )
    match rule:
        case Within(intervals=[_]):
            yield Bounds(rule, only_if)
        case form.Distinct(parts) if not only_if and all(len(p.terms) == 1 for p in parts):
            yield AllDifferent(parts)
        case form.Table(forbidden=False) if not only_if:
            yield from (Rows(rule), exact)
        case form.Element(parts=[target, index, *items]):
            yield Bounds(Within((index,), ((0, len(items) - 1),)), only_if)
            for k, item in enumerate(items):
                yield _implication(index, k, item, target, only_if)
        case form.Inverse(parts):
            n = len(parts) // 2
            for i, part in enumerate(parts[:n]):
                yield Bounds(Within((part,), ((0, n - 1),)), only_if)
                for j, other in enumerate(parts[n:]):
                    yield _implication(part, j, other, Linear((), i), only_if)
        case form.Maximum(parts=[target, *items]):
            for item in items:
                excess = total([target, negated(item)])
                yield Bounds(Within((excess,), ((0, UNBOUNDED),)), only_if)
            yield exact
        case form.Product() if not only_if:
            yield from (Divides(rule), exact)
        case form.Circuit():
            yield from (Bounds(degree, only_if) for degree in rule.degrees())
            yield exact if only_if else OneCycle(rule)
        case form.Routes():
            yield from (Bounds(degree, only_if) for degree in rule.degrees())
            yield Enforced(NoSubtour(rule), only_if)
        case form.Quotient() | form.Remainder():
            yield from (Narrowing(constraint, narrowing.division), exact)
        case form.Automaton():
            yield Narrowing(constraint, narrowing.automaton)
        case Interval(parts=[start, size, end]):
            gap = total([start, size, negated(end)])
            yield Bounds(Within((gap,), ((0, 0),)), only_if)
            yield Bounds(Within((size,), ((0, UNBOUNDED),)), only_if)
        case NoOverlap(tasks=tasks):
            for pair in combinations(tasks, 2):
                yield Narrowing(Constraint(NoOverlap(pair), only_if), resources.two_tasks)
            if len(tasks) > 2:
                yield Narrowing(constraint, resources.machine)
        case NoOverlap2D(xs=xs, ys=ys):
            for sides in zip(combinations(xs, 2), combinations(ys, 2)):
                yield Narrowing(Constraint(NoOverlap2D(*sides), only_if), resources.two_boxes)
            if len(xs) > 2:
                yield Narrowing(constraint, resources.area)
        case Cumulative():
            yield Narrowing(constraint, resources.cumulative)
        case Reservoir():
            yield Narrowing(constraint, resources.reservoir)
        case _:
            yield exact


def _implication(
    x: Linear, k: int, a: Linear, b: Linear, only_if: tuple[Linear, ...]
) -> Propagator:
    """If x is k, then a equals b."""

    def holds(values: Values) -> bool:
        active = x.value(values) == k and all(literal.value(values) for literal in only_if)
        return not active or a.value(values) == b.value(values)

    return LastVariable(variables_in((x, a, b, *only_if)), holds, "look-up")
