"""Each rule in terms that every solver has: sums, clauses, products and what CPMpy rewrites."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import mul
from typing import Any

from bothways.backends.common.store import ConstraintStore
from bothways.core.errors import Unsupported
from bothways.model import form
from bothways.model.form.expressions import negated, total
from bothways.model.form.scheduling import (
    Activity,
    Cumulative,
    Interval,
    NoOverlap,
    NoOverlap2D,
    Reservoir,
)


def decomposed(store: ConstraintStore, rule: form.Rule) -> Iterator[Any]:
    cp = store.cp
    if isinstance(rule, form.Within):
        yield from store.within(rule)
    elif isinstance(rule, form.Circuit):
        yield from _circuit(store, rule)
    elif isinstance(rule, form.Routes):
        yield from _routes(store, rule)
    elif isinstance(rule, Interval):
        start, size, end = rule.parts
        yield from store.at_least_0(size)
        yield from store.within(form.Within((total([start, size, negated(end)]),), ((0, 0),)))
    elif isinstance(rule, NoOverlap):
        yield from (cp.any(apart(store, a, b)) for a, b in combinations(rule.tasks, 2))
    elif isinstance(rule, NoOverlap2D):
        for (x, y), (u, v) in combinations(zip(rule.xs, rule.ys), 2):
            yield cp.any(apart(store, x, u) + apart(store, y, v))
    elif isinstance(rule, Cumulative):
        yield from _cumulative(store, rule)
    elif isinstance(rule, Reservoir):
        yield from _reservoir(store, rule)
    elif isinstance(rule, form.Automaton):
        yield from _automaton(store, rule)
    elif isinstance(rule, form.Quotient | form.Remainder):
        yield from _division(store, rule)
    elif isinstance(rule, form.Odd):
        yield reduce(lambda a, b: a != b, map(store.true, rule.parts)) if rule.parts else False
    elif not rule.parts:
        yield rule.allows([])
    else:
        head, *rest = parts = [store.named(part) for part in rule.parts]
        match rule:
            case form.Distinct():
                yield cp.AllDifferent(parts) if rest else True
            case form.Table(forbidden=False):
                yield cp.Table(parts, rows) if (rows := store.rows(rule)) else False
            case form.Table():
                yield from (
                    cp.any([p != v for p, v in zip(parts, row)]) for row in store.rows(rule)
                )
            case form.Maximum():
                yield from (head >= part for part in rest)
                yield cp.any([head <= part for part in rest])
            case form.Product() if len(rest) > 1 and not store.multiplies_zero:
                yield from _product_without_zeros(store, head, rest)
            case form.Product():
                yield head == (reduce(mul, rest) if rest else 1)
            case form.Element():
                index, *items = rest
                yield from (index >= 0, index < len(items))
                yield from ((index == k).implies(item == head) for k, item in enumerate(items))
            case form.Inverse():
                n = len(parts) // 2
                for i, part in enumerate(parts[:n]):
                    yield from (part >= 0, part < n)
                    yield from ((part == j).implies(parts[n + j] == i) for j in range(n))
            case _:
                raise Unsupported(f"no translation for the {type(rule).__name__} constraint")


def apart(store: ConstraintStore, a: Activity, b: Activity) -> list[Any]:
    absent = [~store.true(literal) for literal in a.only_if + b.only_if]
    return [*absent, store.at_most(a.end, b.start), store.at_most(b.end, a.start)]


def _cumulative(store: ConstraintStore, rule: Cumulative) -> Iterator[Any]:
    """The load rises only when a task starts, so those are the times to test."""
    yield from store.at_least_0(rule.capacity)
    for now in dict.fromkeys(task.start for task in rule.tasks):
        shares = [
            store.share(demand, t.only_if, store.at_most(t.start, now), ~store.at_most(t.end, now))
            for t, demand in zip(rule.tasks, rule.demands)
        ]
        yield store.cp.sum(shares) <= store.value(rule.capacity)


def _reservoir(store: ConstraintStore, rule: Reservoir) -> Iterator[Any]:
    for now in dict.fromkeys(event.time for event in rule.events):
        shares = [store.share(e.change, e.only_if, store.at_most(e.time, now)) for e in rule.events]
        level = store.cp.sum(shares)
        least, most = sum(s.lb for s in shares), sum(s.ub for s in shares)
        yield from (level >= max(rule.low, least), level <= min(rule.high, most))


def _automaton(store: ConstraintStore, rule: form.Automaton) -> Iterator[Any]:
    """For each state, whether the word so far leads there. The word decides every one."""
    cp = store.cp
    reached = {rule.start: cp.BoolVal(True)}
    for letter in map(store.named, rule.parts):
        ways: dict[int, list[Any]] = {}
        for state, label, after in rule.moves:
            if state in reached and letter.lb <= label <= letter.ub:
                ways.setdefault(after, []).append(reached[state] & (letter == label))
        reached = {state: cp.boolvar() for state in ways}
        store.constraints += [reached[state] == cp.any(ways[state]) for state in ways]
    yield cp.any([there for state, there in reached.items() if state in rule.finals])


def _division(store: ConstraintStore, rule: form.Quotient | form.Remainder) -> Iterator[Any]:
    """Solvers round in different ways, so say what a quotient and a remainder are."""
    cp = store.cp
    target, dividend, divisor = map(store.named, rule.parts)
    size = max(-dividend.lb, dividend.ub, 1)
    times, whole, rest = (cp.intvar(-size, size) for _ in range(3))
    if divisor.lb == divisor.ub or store.multiplies_zero:
        factor = divisor.lb if divisor.lb == divisor.ub else divisor
        store.constraints.append(whole == times * factor)
    else:
        store.constraints += list(_product_without_zeros(store, whole, [times, divisor]))
    store.constraints += [
        whole + rest == dividend,
        (dividend >= 0).implies(rest >= 0),
        (dividend <= 0).implies(rest <= 0),
        (divisor >= 0).implies((rest < divisor) & (rest + divisor > 0)),
        (divisor < 0).implies((rest > divisor) & (rest + divisor < 0)),
    ]
    yield target == (times if isinstance(rule, form.Quotient) else rest)


def _routes(store: ConstraintStore, rule: form.Routes) -> Iterator[Any]:
    """Number the stops along each route. A cycle that missed the depot could not close."""
    for degree in rule.degrees():
        yield from store.within(degree)
    nodes = sorted({node for arc in rule.arcs for node in arc})
    place = {node: store.scratch(len(nodes)) for node in nodes if node}
    for (a, b), literal in zip(rule.arcs, rule.parts):
        if b:
            yield store.true(literal).implies(place[b] == (0 if a in (0, b) else place[a] + 1))


def _circuit(store: ConstraintStore, rule: form.Circuit) -> Iterator[Any]:
    """Number the nodes along the circuit from its lowest. A second cycle could not close."""
    cp = store.cp
    for degree in rule.degrees():
        yield from store.within(degree)
    nodes = sorted({node for arc in rule.arcs for node in arc})
    skipped = {node: cp.BoolVal(False) for node in nodes}
    skipped |= {a: store.true(x) for (a, b), x in zip(rule.arcs, rule.parts) if a == b}
    place = {node: store.scratch(len(nodes)) for node in nodes}
    follows = {}  # whether some lower node is on the circuit
    earlier = cp.BoolVal(False)
    for node in nodes:
        follows[node] = cp.boolvar()
        store.constraints.append(follows[node] == earlier)
        earlier = follows[node] | ~skipped[node]
        yield (skipped[node] | ~follows[node]).implies(place[node] == 0)
    for (a, b), literal in zip(rule.arcs, rule.parts):
        if a != b:
            yield (store.true(literal) & follows[b]).implies(place[b] == place[a] + 1)


def _product_without_zeros(
    store: ConstraintStore, target: Any, factors: list[Any]
) -> Iterator[Any]:
    """Multiply stand-ins that are 1 where a factor is 0, and treat that case apart.

    The stand-ins and partial products are functions of the factors, so they are defined
    outside any enforcement, and add no solutions.
    """
    zeros, stand_ins = [], []
    for factor in factors:
        stand_in = factor
        if factor.lb <= 0 <= factor.ub:
            stand_in = _nonzero(store, factor.lb, max(factor.ub, 1))
            zeros.append(factor == 0)
            store.constraints.append((factor == 0).implies(stand_in == 1))
            store.constraints.append((factor != 0).implies(stand_in == factor))
        stand_ins.append(stand_in)
    result, *others = stand_ins
    for other in others:
        corners = [a * b for a in (result.lb, result.ub) for b in (other.lb, other.ub)]
        before, result = result, _nonzero(store, min(corners), max(corners))
        store.constraints.append(before * other == result)
    yield from (zero.implies(target == 0) for zero in zeros)
    yield store.cp.any([*zeros, target == result])


def _nonzero(store: ConstraintStore, low: int, high: int) -> Any:
    variable = store.cp.intvar(low or 1, high or -1)
    if low < 0 < high:
        store.constraints.append(variable != 0)
    return variable
