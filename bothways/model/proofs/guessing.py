"""Guess the values of one model's helper variables, as expressions in the other model's variables.

Any guess is safe, for the proof goes on to test it. A good one settles a whole group at once.
"""

from collections import ChainMap, defaultdict, deque
from collections.abc import Mapping, MutableMapping, Sequence

from bothways.model import form
from bothways.model.cpsat.logic import Logic, constant, minus, no
from bothways.model.cpsat.negation import FUNCTIONS, breaks, result_of, substituted
from bothways.model.form import Constraint, Within
from bothways.model.form.expressions import Intervals, Linear, negated, total, variables_in
from bothways.model.form.scheduling import Cumulative, Interval, NoOverlap, NoOverlap2D

FEW_VALUES = 8
MOST_CASES = 12
_FAR = 2**61


def scope_of(constraint: Constraint) -> list[int]:
    """Every variable that it mentions, which includes those of its tasks' sizes."""
    rule = constraint.rule
    tasks = rule.tasks if isinstance(rule, NoOverlap | Cumulative) else ()
    sizes = (task.size for task in (rule.xs + rule.ys if isinstance(rule, NoOverlap2D) else tasks))
    return variables_in((*rule.parts, *constraint.only_if, *sizes))


def guess(
    logic: Logic,
    constraints: Sequence[Constraint],
    domains: Mapping[int, Intervals],
    values: MutableMapping[int, Linear],
) -> None:
    """Add to `values` each of the helpers in `domains` that it lacks."""
    unknown = [{v for v in scope_of(each) if v not in values} for each in constraints]
    users = defaultdict(list)
    for at, helpers in enumerate(unknown):
        for helper in helpers:
            users[helper].append(at)
    ready = deque(at for at, helpers in enumerate(unknown) if len(helpers) == 1)

    def settle(helper: int, value: Linear) -> None:
        values[helper] = logic.named(value) if len(value.terms) > 3 else value
        for at in users[helper]:
            unknown[at].remove(helper)
            if len(unknown[at]) == 1:
                ready.append(at)

    for helper in domains:  # in the order declared, which is usually the order of definition
        while ready:
            if len(unknown[at := ready.popleft()]) == 1 and not constraints[at].only_if:
                (last,) = unknown[at]
                if (value := _solved(logic, constraints[at].rule, last, values)) is not None:
                    settle(last, value)
        if helper not in values:
            now = [constraints[at] for at in users[helper] if len(unknown[at]) == 1]
            later = [constraints[at] for at in users[helper] if len(unknown[at]) > 1]
            cases = _cases(
                logic, helper, domains[helper], now, values, _wants_high(helper, later, domains)
            )
            settle(helper, _first_that_fits(logic, helper, cases, now, values))


def _solved(
    logic: Logic, rule: form.Rule, helper: int, values: Mapping[int, Linear]
) -> Linear | None:
    """The helper's value, if the rule is an equation that gives it."""
    if isinstance(rule, Within) and len(rule.intervals) == 1:
        ((low, high),) = rule.intervals
        return (
            _reaching(logic, rule.parts[0], constant(low), helper, values) if low == high else None
        )
    if isinstance(rule, Interval):
        start, size, end = rule.parts
        return _reaching(logic, minus(total([start, size]), end), constant(0), helper, values)
    if isinstance(rule, FUNCTIONS) and helper not in variables_in(rule.parts[1:]):
        result = result_of(logic, substituted(rule, _with(values, helper, constant(0))))
        return _reaching(logic, rule.parts[0], result, helper, values)
    return None


def _reaching(
    logic: Logic, part: Linear, goal: Linear, helper: int, values: Mapping[int, Linear]
) -> Linear | None:
    """The helper's value at which the part equals the goal."""
    if not (scale := dict(part.terms).get(helper)):
        return None
    rest = minus(goal, substituted(part, _with(values, helper, constant(0))))
    return (
        logic.product(rest, constant(scale))
        if abs(scale) == 1
        else logic.quotient(rest, constant(scale))
    )


def _cases(
    logic: Logic,
    helper: int,
    domain: Intervals,
    constraints: Sequence[Constraint],
    values: Mapping[int, Linear],
    high_first: bool,
) -> list[Linear]:
    """Each value if there are few, and otherwise those at which some constraint is just met."""
    if sum(high - low + 1 for low, high in domain) <= FEW_VALUES:
        every = [constant(value) for low, high in domain for value in range(low, high + 1)]
        return every[::-1] if high_first else every
    floors, ceilings, others = [constant(domain[0][0])], [constant(domain[-1][1])], []
    for each in constraints:
        rule = each.rule
        if (value := _solved(logic, rule, helper, values)) is not None:
            others.append(value)
        elif isinstance(rule, Within) and rule.intervals:
            rising = dict(rule.parts[0].terms).get(helper, 0) > 0
            for end, is_floor in (
                (rule.intervals[0][0], rising),
                (rule.intervals[-1][1], not rising),
            ):
                if abs(end) < _FAR and (
                    edge := _reaching(logic, rule.parts[0], constant(end), helper, values)
                ):
                    (others if each.only_if else floors if is_floor else ceilings).append(edge)
    lowest, highest = logic.maximum(floors), negated(logic.maximum([*map(negated, ceilings)]))
    first, last = (highest, lowest) if high_first else (lowest, highest)
    return [first, *others[:MOST_CASES], last]


def _wants_high(
    helper: int, constraints: Sequence[Constraint], domains: Mapping[int, Intervals]
) -> bool:
    """Which way the constraints that cannot be judged yet would like it to lean."""
    votes = 0
    for each in constraints:
        votes -= sum(dict(literal.terms).get(helper, 0) for literal in each.only_if)
        if isinstance(rule := each.rule, Within) and rule.intervals:
            (part,), low, high = rule.parts, rule.intervals[0][0], rule.intervals[-1][1]
            ends = [[c * domains.get(v, ((0, 1),))[k][k] for k in (0, -1)] for v, c in part.terms]
            pull = (low > part.constant + sum(map(min, ends))) - (
                high < part.constant + sum(map(max, ends))
            )
            scale = dict(part.terms).get(helper, 0)
            votes += pull * ((scale > 0) - (scale < 0))
    return votes > 0


def _first_that_fits(
    logic: Logic,
    helper: int,
    cases: Sequence[Linear],
    constraints: Sequence[Constraint],
    values: Mapping[int, Linear],
) -> Linear:
    *earlier, chosen = cases
    for case in reversed(earlier):
        tried = (substituted(each, _with(values, helper, case)) for each in constraints)
        fits = no(logic.any_of(breaks(logic, each) for each in tried))
        chosen = logic.choice(fits, case, chosen)
    return chosen


def _with(values: Mapping[int, Linear], helper: int, value: Linear) -> Mapping[int, Linear]:
    return ChainMap({helper: value}, values)  # type: ignore[arg-type]
