"""Bounds propagation: narrower domains that hold exactly the same solutions.

Scripts often declare `0..10**9` and let the constraints do the bounding. That costs CP-SAT nothing,
but a solver that lists each value needs the real bounds first.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bothways.model import form as kinds
from bothways.model.form import Constraint, Form, Rule, Within, ranges
from bothways.model.form.expressions import Intervals, Linear, total, variables_in
from bothways.model.form.ranges import Box, Contradiction, Range, minus, overlap
from bothways.model.form.scheduling import Cumulative, Interval

MOST_ROUNDS = 100  # x < y with y < x would otherwise take a round for every few values

NEVER = Constraint(Within((Linear(()),), ((1, 1),)))


def tightened(form: Form) -> Form:
    """The same variables, solutions and objective, with domains that are no wider.

    If it proves that there is no solution, every variable is 0 and the one rule is 0 = 1.
    """
    try:
        return replace(form, domains=_fixpoint(form))
    except Contradiction:
        return replace(form, domains=(((0, 0),),) * len(form.domains), constraints=(NEVER,))


def _fixpoint(form: Form) -> tuple[Intervals, ...]:
    if not all(form.domains):
        raise Contradiction
    box = _BoxWithHoles(form.domains)
    watchers: list[list[int]] = [[] for _ in form.domains]
    for at, each in enumerate(form.constraints):
        for variable in variables_in((*each.rule.parts, *each.only_if)):
            watchers[variable].append(at)
    due = set(range(len(form.constraints)))
    order = sorted(due)
    for _ in range(MOST_ROUNDS):
        # Waking is put off to the round's end for a variable that has woken its watchers already,
        # or one that is in many constraints would cost time in the square of their number.
        woken: set[int] = set()
        late: set[int] = set()
        for at in order:
            if at not in due:
                continue
            due.remove(at)
            if box.surely(form.constraints[at].only_if):
                _narrow(box, form.constraints[at].rule)
            while box.changed:
                variable = box.changed.pop()
                if variable in woken:
                    late.add(variable)
                else:
                    woken.add(variable)
                    due.update(watchers[variable])
        due.update(at for variable in late for at in watchers[variable])
        if not due:
            break
        order.reverse()  # a chain of precedences then takes one round for each direction
    return tuple(box.domains)


class _BoxWithHoles(Box):
    """It keeps holes, since a table of 0 and 10**9 allows two values and not a billion."""

    def __init__(self, domains: Iterable[Intervals]) -> None:
        self.domains = list(domains)
        self.changed: set[int] = set()

    def bounds(self, variable: int) -> Range:
        return self.domains[variable][0][0], self.domains[variable][-1][1]

    def restrict(self, variable: int, low: int, high: int) -> None:
        self._keep(variable, [(low, high)])

    def among(self, part: Linear, ranges: Iterable[Range]) -> None:
        if len(part.terms) != 1:
            return super().among(part, ranges)
        ((variable, scale),) = part.terms
        ends = [(a - part.constant, b - part.constant) for a, b in ranges if a <= b]
        if scale < 0:
            ends, scale = [(-b, -a) for a, b in ends], -scale
        return self._keep(variable, [(-(-a // scale), b // scale) for a, b in ends])

    def _keep(self, variable: int, allowed: Iterable[Range]) -> None:
        old, new = self.domains[variable], []
        for low, high in overlap(allowed, self.bounds(variable)):
            at = bisect_left(old, low, key=lambda piece: piece[1])
            while at < len(old) and old[at][0] <= high:
                new.append((max(low, old[at][0]), min(high, old[at][1])))
                at += 1
        if not new:
            raise Contradiction
        if tuple(new) != old:
            self.domains[variable] = tuple(new)
            self.changed.add(variable)


def _narrow(box: Box, rule: Rule) -> None:
    """The rules that are left out cannot bring a huge domain down to a small one."""
    match rule:
        case Within(parts=[part]):
            box.among(part, rule.intervals)
        case Interval(parts=[start, size, end]):
            box.at_least(size, 0)
            box.between(minus(total([start, size]), end), 0, 0)
        case kinds.Maximum(parts=[target, *items]):
            ranges.narrow_maximum(box, target, items)
        case kinds.Product(parts=[target, *factors]):
            ranges.narrow_product(box, target, factors)
        case kinds.Quotient():
            ranges.narrow_quotient(box, *rule.parts)
        case kinds.Remainder():
            ranges.narrow_remainder(box, *rule.parts)
        case kinds.Element(parts=[target, index, *items]):
            _narrow_element(box, target, index, items)
        case kinds.Table(parts, forbidden=False):
            limits = [box.range(part) for part in parts]
            rows = [row for row in rule.rows if all(a <= v <= b for v, (a, b) in zip(row, limits))]
            for at, part in enumerate(parts):
                box.among(part, {(row[at], row[at]) for row in rows})
        case kinds.Inverse(parts):
            for part in parts[: len(parts) // 2 * 2]:
                box.between(part, 0, len(parts) // 2 - 1)
        case kinds.Automaton(parts):
            limits = [box.range(part) for part in parts]
            labels = usable_labels(rule, lambda at, label: limits[at][0] <= label <= limits[at][1])
            for part, usable in zip(parts, labels):
                box.among(part, [(label, label) for label in usable])
        case Cumulative():
            box.at_least(rule.capacity, 0)
            for task, demand in zip(rule.tasks, rule.demands):
                if box.surely(task.only_if) and box.range(task.size)[0] > 0:
                    box.at_most(minus(demand, rule.capacity), 0)


def _narrow_element(box: Box, target: Linear, index: Linear, items: Sequence[Linear]) -> None:
    (first, last), (low, high) = box.range(index), box.range(target)
    choices = {k: box.range(item) for k, item in enumerate(items) if first <= k <= last}
    choices = {k: (a, b) for k, (a, b) in choices.items() if a <= high and low <= b}
    box.among(index, [(k, k) for k in choices])
    box.among(target, choices.values())
    if len(choices) == 1:
        box.between(minus(items[min(choices)], target), 0, 0)


def usable_labels(rule: kinds.Automaton, offered: Callable[[int, int], bool]) -> list[set[int]]:
    """For each position, the labels on some accepted word whose labels are all `offered` there."""
    layers, states = [], {rule.start}
    for at in range(len(rule.parts)):
        layers.append([move for move in rule.moves if move[0] in states and offered(at, move[1])])
        states = {after for _, _, after in layers[-1]}
    labels, states = [], states & rule.finals
    for layer in reversed(layers):
        useful = [move for move in layer if move[2] in states]
        labels.append({label for _, label, _ in useful})
        states = {before for before, _, _ in useful}
    return labels[::-1]
