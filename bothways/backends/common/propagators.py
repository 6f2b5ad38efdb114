"""Forward checking for python-constraint: what a propagator is, and those for the common rules.

The library's own sum, product and string constraints lose solutions or raise on some inputs, and
its function constraints wait until their scope is nearly full, so none of them is used.
"""

from collections.abc import Callable, Collection, Mapping
from math import prod
from typing import Any

from bothways.model import form
from bothways.model.form import Within
from bothways.model.form.expressions import Linear, Values, variables_in

Domains = Mapping[int, Any]  # python-constraint's Domain: a list that can hide values and undo that
Assigned = dict[int, int]

UNBOUNDED = 2**200
LONGEST_FILTERED = 2000  # hiding a value takes linear time, so a longer domain is quicker to try


class Propagator:
    """Hides the values that cannot be part of a solution, and says False at a dead end.

    It may do as little as it likes until its whole scope is assigned; then it must be exact.
    """

    scope: Collection[int]
    rule: str  # what it enforces, in words

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        raise NotImplementedError


def keep(domain: Any, allowed: Callable[[int], bool]) -> bool:
    for value in [value for value in domain if not allowed(value)]:
        domain.hideValue(value)
    return bool(domain)


class LastVariable(Propagator):
    """Any test at all: wait until one variable is left, and try each of its values."""

    def __init__(self, scope: list[int], holds: Callable[[Values], bool], rule: str) -> None:
        self.scope, self._holds = scope, holds
        self.rule = "linear constraint" if rule == "within" else f"{rule} constraint"

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        free = [variable for variable in self.scope if variable not in assigned]
        if len(free) != 1:
            return bool(free) or self._holds(assigned)
        if len(domains[free[0]]) > LONGEST_FILTERED:
            return True
        values = {variable: assigned.get(variable, 0) for variable in self.scope}

        def allowed(value: int) -> bool:
            values[free[0]] = value
            return self._holds(values)

        return keep(domains[free[0]], allowed)


class Enforced(Propagator):
    """Another propagator, which waits until all the literals have been assigned and are true."""

    def __init__(self, inner: Propagator, only_if: tuple[Linear, ...]) -> None:
        self._inner, self._only_if, self.rule = inner, only_if, inner.rule
        self.scope = list(dict.fromkeys([*inner.scope, *variables_in(only_if)]))

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        active = all(_known(literal, assigned) for literal in self._only_if)
        return not active or self._inner(None, domains, assigned)


class Bounds(Propagator):
    """A sum between two bounds: no term may take more than the slack that the others leave."""

    rule = "linear constraint"

    def __init__(self, within: Within, only_if: tuple[Linear, ...] = ()) -> None:
        (self._sum,), ((self.low, self.high),) = within.parts, within.intervals
        self._only_if = only_if
        self.scope = variables_in((self._sum, *only_if))

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        undecided = []
        for literal in self._only_if:
            if literal.terms[0][0] not in assigned:
                undecided.append(literal)
            elif not literal.value(assigned):
                return True
        least = most = self._sum.constant
        free = []
        for variable, coefficient in self._sum.terms:
            if variable in assigned:
                small = large = coefficient * assigned[variable]
            else:
                domain = domains[variable]
                small, large = coefficient * min(domain), coefficient * max(domain)
                if coefficient < 0:
                    small, large = large, small
                free.append((domain, coefficient, small, large))
            least += small
            most += large
        room_above, room_below = self.high - least, most - self.low
        possible = room_above >= 0 and room_below >= 0
        if len(undecided) == 1 and not possible:
            return _falsify(undecided[0], domains)
        if undecided or not possible:
            return bool(undecided)
        for domain, coefficient, small, large in free:
            if large - small > min(room_above, room_below):
                low, high = large - room_below, small + room_above
                for value in [v for v in domain if not low <= coefficient * v <= high]:
                    domain.hideValue(value)
                if not domain:
                    return False
        return True


def _falsify(literal: Linear, domains: Domains) -> bool:
    variable = literal.terms[0][0]
    return keep(domains[variable], lambda value: not literal.value({variable: value}))


class AllDifferent(Propagator):
    """Expressions of one variable each: the value that one takes is hidden from the others."""

    rule = "all-different constraint"

    def __init__(self, parts: tuple[Linear, ...]) -> None:
        terms = [(*part.terms[0], part.constant) for part in parts]
        self._rivals: dict[int, list[tuple[int, int, list[tuple[int, int, int]]]]] = {}
        for at, (variable, scale, offset) in enumerate(terms):
            others = terms[:at] + terms[at + 1 :]
            self._rivals.setdefault(variable, []).append((scale, offset, others))
        self.scope = list(self._rivals)

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        if changed is None:
            return True
        for own_scale, own_offset, others in self._rivals[changed]:
            taken = own_scale * assigned[changed] + own_offset
            for variable, scale, offset in others:
                if variable in assigned:
                    if scale * assigned[variable] + offset == taken:
                        return False
                    continue
                value, remainder = divmod(taken - offset, scale)
                domain = domains[variable]
                if not remainder and value in domain:
                    domain.hideValue(value)
                    if not domain:
                        return False
        return True


class Rows(Propagator):
    """Some row of the table must match the columns that are already known."""

    rule = "table constraint"

    def __init__(self, table: form.Table) -> None:
        self._table, self.scope = table, variables_in(table.parts)

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        known = [_known(part, assigned) for part in self._table.parts]
        return any(
            all(k in (None, value) for k, value in zip(known, row)) for row in self._table.rows
        )


class Divides(Propagator):
    """The factors that are already known must divide the product."""

    rule = "product constraint"

    def __init__(self, product: form.Product) -> None:
        self._parts, self.scope = product.parts, variables_in(product.parts)

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        product, *factors = (_known(part, assigned) for part in self._parts)
        divisor = prod(factor for factor in factors if factor is not None)
        return product is None or (product % divisor == 0 if divisor else product == 0)


def _known(part: Linear, assigned: Assigned) -> int | None:
    return part.value(assigned) if all(v in assigned for v, _ in part.terms) else None


class OneCycle(Propagator):
    """Once the chosen arcs close a cycle, every arc off it, bar the self-loops, is unused."""

    rule = "circuit constraint"

    def __init__(self, circuit: form.Circuit) -> None:
        self._arcs = [
            (literal.terms[0][0], 1 - literal.constant, tail, head)
            for literal, (tail, head) in zip(circuit.parts, circuit.arcs)
            if tail != head
        ]
        self.scope = variables_in(circuit.parts)

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        chosen = {tail: head for v, true, tail, head in self._arcs if assigned.get(v) == true}
        cycle = next(form.cycles(chosen), None)
        if cycle is None:
            return True
        for variable, true, tail, _ in self._arcs:
            if tail in cycle:
                continue
            if variable in assigned:
                if assigned[variable] == true:
                    return False
            elif not keep(domains[variable], true.__ne__):
                return False
        return True


class NoSubtour(Propagator):
    """No cycle may miss node 0, so the arc that would close a path of other nodes is unused."""

    rule = "routes constraint"

    def __init__(self, routes: form.Routes) -> None:
        self._arcs = [
            (literal.terms[0][0], 1 - literal.constant, tail, head)
            for literal, (tail, head) in zip(routes.parts, routes.arcs)
            if tail != head and 0 not in (tail, head)
        ]
        self.scope = variables_in(routes.parts)

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        chosen = {tail: head for v, true, tail, head in self._arcs if assigned.get(v) == true}
        if any(form.cycles(chosen)):
            return False
        closing = set()
        for first in chosen.keys() - chosen.values():
            last = first
            while last in chosen:
                last = chosen.pop(last)
            closing.add((last, first))
        return all(
            keep(domains[variable], true.__ne__)
            for variable, true, tail, head in self._arcs
            if (tail, head) in closing and variable not in assigned
        )
