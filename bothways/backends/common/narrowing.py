"""Propagators that are written as plain functions, which narrow a `Box` or find a contradiction."""

from collections.abc import Callable, Collection
from itertools import product
from typing import Any

from bothways.backends.common.propagators import (
    LONGEST_FILTERED,
    Assigned,
    Domains,
    Propagator,
    keep,
)
from bothways.model import form
from bothways.model.form import Constraint
from bothways.model.form.expressions import Linear, variables_in
from bothways.model.form.ranges import Box, Contradiction, Range, narrow_quotient, narrow_remainder
from bothways.model.form.tightening import usable_labels


class NodeDomains(Box):
    """The solver's domains at one node of its search, for the length of one propagator's call."""

    def __init__(self, domains: Domains, assigned: Assigned) -> None:
        self._domains, self._assigned = domains, assigned
        self._bounds: dict[int, Range] = {}  # a domain is a list in no order, so they take a scan

    def bounds(self, variable: int) -> Range:
        if variable not in self._bounds:
            values = self._values(variable)
            self._bounds[variable] = min(values), max(values)
        return self._bounds[variable]

    def restrict(self, variable: int, low: int, high: int) -> None:
        self._keep(variable, range(low, high + 1).__contains__)

    def options(self, part: Linear) -> Collection[int]:
        """Every value that it can take, and perhaps more if it has several variables."""
        if len(part.terms) != 1:
            low, high = self.range(part)
            return range(low, high + 1)
        ((variable, scale),) = part.terms
        return {scale * value + part.constant for value in self._values(variable)}

    def allow(self, part: Linear, options: Collection[int]) -> None:
        if len(part.terms) != 1:
            self.among(part, [(option, option) for option in options])
        else:
            ((variable, scale),) = part.terms
            self._keep(variable, lambda value: scale * value + part.constant in options)

    def _values(self, variable: int) -> Collection[int]:
        if variable in self._assigned:
            return (self._assigned[variable],)
        values: list[int] = self._domains[variable]
        return values

    def _keep(self, variable: int, allowed: Callable[[int], bool]) -> None:
        self._bounds.pop(variable, None)
        if variable in self._assigned:  # the solver would not restore this one's domain
            if not allowed(self._assigned[variable]):
                raise Contradiction
        elif not keep(self._domains[variable], allowed):
            raise Contradiction


class Narrowing(Propagator):
    """Calls `narrow` once the constraint is sure to apply, and is exact when all is assigned."""

    def __init__(self, constraint: Constraint, narrow: Callable[[NodeDomains, Any], None]) -> None:
        self._constraint, self._narrow = constraint, narrow
        self.scope = variables_in((*constraint.rule.parts, *constraint.only_if))
        self.rule = f"{type(constraint.rule).__name__.lower()} constraint"

    def __call__(self, changed: int | None, domains: Domains, assigned: Assigned) -> bool:
        if all(variable in assigned for variable in self.scope):
            return self._constraint.holds(assigned)
        node = NodeDomains(domains, assigned)
        try:
            if node.surely(self._constraint.only_if):
                self._narrow(node, self._constraint.rule)
        except Contradiction:
            return False
        return True


def automaton(node: NodeDomains, rule: form.Automaton) -> None:
    """Each position keeps only the labels that lie on a path from the start to a final state."""
    offered = [node.options(part) for part in rule.parts]
    labels = usable_labels(rule, lambda at, label: label in offered[at])
    for part, usable, before in zip(rule.parts, labels, offered):
        if len(usable) < len(before):
            node.allow(part, usable)


def division(node: NodeDomains, rule: form.Quotient | form.Remainder) -> None:
    """Bounds first. Then, if few pairs of operands are left, only values in a pair that fits."""
    whole = isinstance(rule, form.Quotient)
    (narrow_quotient if whole else narrow_remainder)(node, *rule.parts)
    targets, dividends, divisors = map(node.options, rule.parts)
    if len(dividends) * len(divisors) > LONGEST_FILTERED:
        return
    rows = []
    for a, b in product(dividends, filter(None, divisors)):
        result = form.quotient(a, b) if whole else a - b * form.quotient(a, b)
        if result in targets:
            rows.append((result, a, b))
    for at, part in enumerate(rule.parts):
        node.allow(part, {row[at] for row in rows})
