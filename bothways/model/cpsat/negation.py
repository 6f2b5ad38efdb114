"""The statement that a constraint is broken, for every kind of constraint."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import reduce
from itertools import combinations
from typing import Any, TypeVar

from bothways.model import form
from bothways.model.cpsat.logic import FALSE, TRUE, Logic, Undecided, constant, minus, no
from bothways.model.form import Constraint
from bothways.model.form.expressions import Linear, linear, total
from bothways.model.form.scheduling import (
    Activity,
    Cumulative,
    Interval,
    NoOverlap,
    NoOverlap2D,
    Reservoir,
)

T = TypeVar("T")

LARGEST_TABLE = 100_000  # rows; past this, listing is the quicker way
FUNCTIONS = (form.Maximum, form.Product, form.Quotient, form.Remainder, form.Element)


def substituted(subject: T, values: Mapping[int, Linear]) -> T:
    """A constraint or any part of one, with expressions in place of its variables.

    Terms come out sorted, so that constraints that say the same thing are more often equal.
    """
    result: Any = subject
    if isinstance(subject, Linear):
        terms = ((v, c * scale) for own, scale in subject.terms for v, c in values[own].terms)
        shift = sum(scale * values[own].constant for own, scale in subject.terms)
        result = linear(sorted(terms), subject.constant + shift)
    elif isinstance(subject, tuple) and subject and is_dataclass(subject[0]):
        result = tuple(substituted(item, values) for item in subject)
    elif is_dataclass(subject) and not isinstance(subject, type):
        parts = {f.name: substituted(getattr(subject, f.name), values) for f in fields(subject)}
        result = replace(subject, **parts)
    return result  # type: ignore[no-any-return]


def breaks(logic: Logic, constraint: Constraint) -> Linear:
    """A truth that can be 1 exactly when the constraint is broken."""
    if (active := _all_true(logic, constraint.only_if)) == FALSE:
        return FALSE
    rule = constraint.rule
    if isinstance(rule, form.Circuit | form.Routes):
        degrees = (no(logic.within(each.parts[0], each.intervals)) for each in rule.degrees())
        return logic.all_of([active, logic.any_of([*degrees, _splits(logic, rule)])])
    return logic.all_of([active, no(logic.all_of(_conditions(logic, rule)))])


def result_of(logic: Logic, rule: form.Rule) -> Linear:
    """For one of the FUNCTIONS: the value that its first part should have, where it has one."""
    _, *operands = rule.parts
    if isinstance(rule, form.Maximum):
        return logic.maximum(operands or [FALSE])
    if isinstance(rule, form.Product):
        return reduce(logic.product, operands, TRUE)
    if isinstance(rule, form.Element):
        (index, *items), chosen = operands, FALSE
        for k, item in enumerate(items):
            chosen = logic.choice(logic.equal(index, constant(k)), item, chosen)
        return chosen
    quotient = logic.quotient(*operands)
    if isinstance(rule, form.Quotient):
        return quotient
    return minus(operands[0], logic.product(quotient, operands[1]))


def _conditions(logic: Logic, rule: form.Rule) -> Iterator[Linear]:
    """The rule holds exactly when all of these do."""
    parts = rule.parts
    match rule:
        case form.Within():
            yield logic.within(parts[0], rule.intervals)
        case form.Distinct():
            yield from (no(logic.equal(a, b)) for a, b in combinations(parts, 2))
        case form.Odd():
            yield logic.within(total(parts), tuple((k, k) for k in range(1, len(parts) + 1, 2)))
        case form.Table():
            if len(rule.rows) > LARGEST_TABLE:
                raise Undecided
            rows = (logic.all_of(map(logic.equal, parts, map(constant, r))) for r in rule.rows)
            yield from map(no, rows) if rule.forbidden else [logic.any_of(rows)]
        case form.Element():
            at = (logic.equal(parts[1], constant(k)) for k in range(len(parts) - 2))
            yield logic.any_of(
                logic.all_of([k, logic.equal(parts[0], item)]) for k, item in zip(at, parts[2:])
            )
        case form.Maximum():
            yield from (logic.at_most(part, parts[0]) for part in parts[1:])
            yield logic.any_of(logic.at_most(parts[0], part) for part in parts[1:])
        case form.Product() | form.Quotient() | form.Remainder():
            # A divisor is never 0, or else its domain is broken, which is a constraint of its own.
            yield logic.equal(parts[0], result_of(logic, rule))
        case form.Inverse():
            there, back = parts[: len(parts) // 2], parts[len(parts) // 2 :]
            for i, part in enumerate(there):
                yield logic.any_of(
                    logic.all_of([logic.equal(part, constant(j)), logic.equal(other, constant(i))])
                    for j, other in enumerate(back)
                )
        case form.Automaton():
            yield _accepts(logic, rule)
        case Interval(parts=[start, size, end]):
            yield from (logic.at_most(FALSE, size), logic.equal(total([start, size]), end))
        case NoOverlap():
            yield from (_apart(logic, a, b) for a, b in combinations(rule.tasks, 2))
        case NoOverlap2D():
            for (ax, ay), (bx, by) in combinations(zip(rule.xs, rule.ys), 2):
                yield logic.any_of([_apart(logic, ax, bx), _apart(logic, ay, by)])
        case Cumulative():
            yield logic.at_most(FALSE, rule.capacity)
            for moment in dict.fromkeys(task.start for task in rule.tasks):  # the load peaks at one
                running = (_runs(logic, task, moment) for task in rule.tasks)
                yield logic.at_most(_sum_of(logic, running, rule.demands), rule.capacity)
        case Reservoir():
            for moment in dict.fromkeys(event.time for event in rule.events):
                past = (
                    logic.all_of([_all_true(logic, e.only_if), logic.at_most(e.time, moment)])
                    for e in rule.events
                )
                level = _sum_of(logic, past, [event.change for event in rule.events])
                yield logic.within(level, ((rule.low, rule.high),))
        case _:
            raise Undecided


def _all_true(logic: Logic, literals: Iterable[Linear]) -> Linear:
    return logic.all_of(logic.equal(literal, TRUE) for literal in literals)


def _sum_of(logic: Logic, truths: Iterable[Linear], amounts: Sequence[Linear]) -> Linear:
    return total(logic.choice(truth, amount, FALSE) for truth, amount in zip(truths, amounts))


def _apart(logic: Logic, a: Activity, b: Activity) -> Linear:
    absent = no(_all_true(logic, a.only_if + b.only_if))
    return logic.any_of([absent, logic.at_most(a.end, b.start), logic.at_most(b.end, a.start)])


def _runs(logic: Logic, task: Activity, moment: Linear) -> Linear:
    begun, ended = logic.at_most(task.start, moment), logic.at_most(task.end, moment)
    return logic.all_of([_all_true(logic, task.only_if), begun, no(ended)])


def _accepts(logic: Logic, rule: form.Automaton) -> Linear:
    states = {rule.start: TRUE}
    for part in rule.parts:
        ways: dict[int, list[Linear]] = {}
        for state, label, after in rule.moves:
            if state in states:
                taken = logic.all_of([states[state], logic.equal(part, constant(label))])
                ways.setdefault(after, []).append(taken)
        states = {state: logic.any_of(truths) for state, truths in ways.items()}
    return logic.any_of(truth for state, truth in states.items() if state in rule.finals)


def _splits(logic: Logic, rule: form.Circuit | form.Routes) -> Linear:
    """The solver picks some nodes that no chosen arc leaves, and that hold a cycle too many."""
    picked = {node: logic.unknown() for node in sorted({n for arc in rule.arcs for n in arc})}
    chosen = [(a, b, logic.equal(x, TRUE)) for (a, b), x in zip(rule.arcs, rule.parts) if a != b]
    closed = logic.all_of(logic.any_of([no(x), no(picked[a]), picked[b]]) for a, b, x in chosen)
    inside = logic.any_of(logic.all_of([x, picked[a]]) for a, _, x in chosen)
    if isinstance(rule, form.Routes):
        return logic.all_of([closed, inside, no(picked.get(0, FALSE))])
    outside = logic.any_of(logic.all_of([x, no(picked[a])]) for a, _, x in chosen)
    return logic.all_of([closed, inside, outside])
