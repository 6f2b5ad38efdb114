"""A solver's own constraints, used only where they mean exactly what CP-SAT's do.

Each function returns the facts that replace a rule, or None if the rule must be decomposed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from bothways.backends.common.decompositions import apart, decomposed
from bothways.backends.common.store import ConstraintStore
from bothways.model import form
from bothways.model.form import Constraint
from bothways.model.form.expressions import Linear
from bothways.model.form.scheduling import Activity, Cumulative, NoOverlap, NoOverlap2D

Facts = list[Any] | None

# Choco keeps only the bounds of a wide domain, and its automata read 16-bit characters.
WIDEST = 60_000


@dataclass(frozen=True)
class Native:
    """The kinds of rule that a solver has, beyond those that the decompositions pass on whole."""

    kinds: tuple[type[form.Rule], ...] = ()
    varying_tasks: bool = False  # whether sizes, demands and capacities may be variables

    def facts(self, store: ConstraintStore, constraint: Constraint) -> Facts:
        rule = constraint.rule
        if not isinstance(rule, self.kinds) or not rule.parts:
            return None
        match rule:
            case form.Maximum():
                return _maximum(store, rule)
            case form.Quotient() | form.Remainder():
                return _division(store, rule)
            case form.Odd():
                return [store.cp.Xor([store.true(literal) for literal in rule.parts])]
            case _ if constraint.only_if:  # under a condition, the rest would prune little
                return None
            case form.Table(forbidden=True):
                return _forbidden(store, rule)
            case form.Element():
                return _element(store, rule)
            case form.Inverse():
                return _inverse(store, rule)
            case form.Automaton():
                return _automaton(store, rule)
            case form.Circuit():
                return _circuit(store, rule)
            case NoOverlap():
                return _no_overlap(store, rule, self.varying_tasks)
            case NoOverlap2D():
                return _no_overlap_2d(store, rule)
            case Cumulative():
                return _cumulative(store, rule, self.varying_tasks)
        return None


def _separate(store: ConstraintStore, parts: Iterable[Linear]) -> list[Any]:
    """A variable for each part and none twice, since a propagator may assume as much."""
    chosen: dict[str, Any] = {}
    for part in parts:
        variable = store.named(part)
        if variable.name in chosen:
            variable = _confined(store, part, *store.bounds(part))
        chosen[variable.name] = variable
    return list(chosen.values())


def _confined(store: ConstraintStore, part: Linear, low: int, high: int) -> Any:
    """A new variable that equals the part, which from now on must lie in `low..high`."""
    variable = store.cp.intvar(low, high)
    store.constraints.append(variable == store.value(part))
    return variable


def _result(store: ConstraintStore, function: Any, low: int, high: int) -> Any:
    """A function that always has a value can be defined outside any enforcement."""
    variable = store.cp.intvar(low, high)
    store.constraints.append(function == variable)
    return variable


def _maximum(store: ConstraintStore, rule: form.Maximum) -> Facts:
    if len(rule.parts) < 3:
        return None
    items = _separate(store, rule.parts[1:])
    low, high = max(item.lb for item in items), max(item.ub for item in items)
    return [_result(store, store.cp.Maximum(items), low, high) == store.value(rule.parts[0])]


def _division(store: ConstraintStore, rule: form.Quotient | form.Remainder) -> Facts:
    """Solvers agree on rounding as long as nothing is negative."""
    if store.bounds(rule.parts[1])[0] < 0 or store.bounds(rule.parts[2])[0] < 1:
        return None
    a, b = _separate(store, rule.parts[1:])
    divisor = b.lb if b.lb == b.ub else b
    if isinstance(rule, form.Quotient):
        result = _result(store, store.cp.Division(a, divisor), a.lb // b.ub, a.ub // b.lb)
    else:
        result = _result(store, store.cp.Modulo(a, divisor), 0, min(a.ub, b.ub - 1))
    return [result == store.value(rule.parts[0])]


def _forbidden(store: ConstraintStore, rule: form.Table) -> Facts:
    bounds = [store.bounds(part) for part in rule.parts]
    rows = store.rows(rule)
    if not rows or len(bounds) < 2 or any(high - low > WIDEST for low, high in bounds):
        return None
    return [store.cp.NegativeTable(_separate(store, rule.parts), rows)]


def _element(store: ConstraintStore, rule: form.Element) -> Facts:
    if len(rule.parts) < 4:
        return None
    target, *items = _separate(store, [rule.parts[0], *rule.parts[2:]])
    return [store.cp.Element(items, _confined(store, rule.parts[1], 0, len(items) - 1)) == target]


def _inverse(store: ConstraintStore, rule: form.Inverse) -> Facts:
    n = len(rule.parts) // 2
    if n < 2:
        return None
    places = [_confined(store, part, 0, n - 1) for part in rule.parts]
    return [store.cp.Inverse(places[:n], places[n:])]


def _automaton(store: ConstraintStore, rule: form.Automaton) -> Facts:
    """Choco's letters can't be negative, so count them from the least label."""
    lows, highs = zip(*map(store.bounds, rule.parts))
    usable = [move for move in rule.moves if min(lows) <= move[1] <= max(highs)]
    states = {state for before, _, after in usable for state in (before, after)}
    labels = [label for _, label, _ in usable]
    finals = sorted(rule.finals & states)
    if rule.start not in states or not finals or max(labels) - min(labels) > WIDEST:
        return None
    least, most = min(labels), max(labels)
    shifted = [Linear(part.terms, part.constant - least) for part in rule.parts]
    word = [_confined(store, part, 0, most - least) for part in shifted]
    moves = [(before, label - least, after) for before, label, after in usable]
    return [store.cp.Regular(word, moves, rule.start, finals)]


def _circuit(store: ConstraintStore, rule: form.Circuit) -> Facts:
    """Choco wants each node's successor. The chosen arcs decide them all."""
    cp = store.cp
    nodes = sorted({node for arc in rule.arcs for node in arc})
    if len(nodes) < 2:
        return None
    number, arcs = {node: k for k, node in enumerate(nodes)}, set(rule.arcs)
    after = [cp.intvar(0, len(nodes) - 1) for _ in nodes]
    facts = [fact for degree in rule.degrees() for fact in store.within(degree)]
    facts += [after[number[a]] != number[b] for a in nodes for b in nodes if (a, b) not in arcs]
    for (a, b), literal in zip(rule.arcs, rule.parts):
        facts.append(store.true(literal).implies(after[number[a]] == number[b]))
    if not any(a == b and store.bounds(x)[1] for (a, b), x in zip(rule.arcs, rule.parts)):
        return [*facts, cp.Circuit(after)]
    return [*facts, cp.DirectConstraint("sub_circuit", (after, 0, cp.intvar(0, len(nodes))))]


def _fixed(store: ConstraintStore, part: Linear) -> bool:
    low, high = store.bounds(part)
    return low == high


def _solid(store: ConstraintStore, task: Activity) -> bool:
    """Always there and never empty. Solvers differ on where an empty task may lie."""
    return all(store.bounds(part)[0] >= 1 for part in (task.size, *task.only_if))


def _amount(store: ConstraintStore, part: Linear) -> Any:
    low, high = store.bounds(part)
    return low if low == high else _confined(store, part, low, high)


def _starts_and_sizes(store: ConstraintStore, tasks: list[Activity]) -> tuple[list[Any], list[Any]]:
    """Move time so that none is negative, where Pumpkin 0.5.0 misses overlaps or aborts."""
    early = min(0, *(store.bounds(task.start)[0] for task in tasks))
    starts = [Linear(task.start.terms, task.start.constant - early) for task in tasks]
    return _separate(store, starts), [_amount(store, task.size) for task in tasks]


def _no_overlap(store: ConstraintStore, rule: NoOverlap, varying: bool) -> Facts:
    fits = [_solid(store, t) and (varying or _fixed(store, t.size)) for t in rule.tasks]
    if sum(fits) < 2:
        return None
    tasks = [task for task, fit in zip(rule.tasks, fits) if fit]
    pairs = combinations(zip(rule.tasks, fits), 2)
    rest = [store.cp.any(apart(store, a, b)) for (a, x), (b, y) in pairs if not (x and y)]
    return [store.cp.NoOverlap(*_starts_and_sizes(store, tasks)), *rest]


def _no_overlap_2d(store: ConstraintStore, rule: NoOverlap2D) -> Facts:
    boxes = list(zip(rule.xs, rule.ys))
    fits = [_solid(store, x) and _solid(store, y) for x, y in boxes]
    if (n := sum(fits)) < 2:
        return None
    sides = [box[axis] for axis in (0, 1) for box, fit in zip(boxes, fits) if fit]
    parts = _separate(store, [side.start for side in sides] + [side.size for side in sides])
    columns = tuple(parts[k : k + n] for k in range(0, 4 * n, n))
    rest = [
        store.cp.any(apart(store, x, u) + apart(store, y, v))
        for ((x, y), first), ((u, v), second) in combinations(zip(boxes, fits), 2)
        if not (first and second)
    ]
    # The last argument leaves out implied sums, whose size `fitted` knows nothing of.
    return [store.cp.DirectConstraint("diff_n", (*columns, False), novar=[4]), *rest]


def _cumulative(store: ConstraintStore, rule: Cumulative, varying: bool) -> Facts:
    """Loads add up, so if any task is left out, the whole rule is decomposed as well."""
    most = store.bounds(rule.capacity)[1]
    loads = [
        (task, demand)
        for task, demand in zip(rule.tasks, rule.demands)
        if store.bounds(task.size)[1] > 0 and store.bounds(demand)[1] > 0
    ]

    def fits(task: Activity, demand: Linear) -> bool:
        if varying:  # an absent task is then one with no demand
            return store.bounds(task.size)[0] >= 1
        fixed = _fixed(store, task.size) and _fixed(store, demand)
        return fixed and _solid(store, task) and store.bounds(demand)[1] <= most

    given = [load for load in loads if fits(*load)]
    if len(given) < 2 or most < 1:
        return None
    starts, sizes = _starts_and_sizes(store, [task for task, _ in given])
    demands = [
        _amount(store, demand) if _solid(store, task) else store.share(demand, task.only_if)
        for task, demand in given
    ]
    exact = varying or _fixed(store, rule.capacity)
    least = max(store.bounds(rule.capacity)[0], 0)
    capacity = _confined(store, rule.capacity, least, most) if varying else most
    native = store.cp.Cumulative(starts, sizes, demand=demands, capacity=capacity)
    return [native] if exact and given == loads else [native, *decomposed(store, rule)]
