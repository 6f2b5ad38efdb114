"""CPMpy's variables for a form, and the small pieces that constraints are built from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from bothways.model import form
from bothways.model.form import Form
from bothways.model.form.expressions import Intervals, Linear, negated, total


class ConstraintStore:
    """Whatever is added to `constraints` holds always, outside any enforcement."""

    def __init__(self, cpmpy: Any, frozen: Form, multiplies_zero: bool) -> None:
        self.cp, self.multiplies_zero = cpmpy, multiplies_zero
        self.constraints: list[Any] = []
        self.scratches: list[Any] = []
        # One fixed variable more, because some solvers cannot start on an empty model.
        self._domains = [*frozen.domains, ((0, 0),)]
        self.variables = [self._variable(domain) for domain in self._domains]

    def _variable(self, domain: Intervals) -> Any:
        if domain == ((0, 1),):
            return self.cp.boolvar()
        variable = self.cp.intvar(domain[0][0], domain[-1][1])
        self.constraints += self._outside_gaps(variable, domain)
        return variable

    def _outside_gaps(self, value: Any, intervals: Intervals) -> list[Any]:
        return [
            value != below + 1 if above == below + 2 else (value <= below) | (value >= above)
            for (_, below), (above, _) in pairwise(intervals)
        ]

    def value(self, part: Linear) -> Any:
        terms = [self.variables[v] if c == 1 else c * self.variables[v] for v, c in part.terms]
        if not terms:
            return part.constant
        total = terms[0] if len(terms) == 1 else self.cp.sum(terms)
        return total + part.constant if part.constant else total

    def named(self, part: Linear) -> Any:
        """An integer variable that equals the part, for the constraints that want plain ones."""
        if part.is_variable and not self.value(part).is_bool():
            return self.value(part)
        variable = self.cp.intvar(*self.bounds(part))
        self.constraints.append(variable == self.value(part))
        return variable

    def scratch(self, most: int) -> Any:
        """A variable in `0..most` that only its rule decides. It is 0 while that rule is off."""
        self.scratches.append(self.cp.intvar(0, most))
        return self.scratches[-1]

    def bounds(self, part: Linear) -> tuple[int, int]:
        ends = [(c * self._domains[v][0][0], c * self._domains[v][-1][1]) for v, c in part.terms]
        return part.constant + sum(map(min, ends)), part.constant + sum(map(max, ends))

    def rows(self, rule: form.Table) -> list[list[int]]:
        """The rows within the columns' bounds. The others may not even fit a solver's integers."""
        bounds = [self.bounds(part) for part in rule.parts]
        fit = (row for row in rule.rows if all(a <= v <= b for v, (a, b) in zip(row, bounds)))
        return sorted(map(list, fit))

    def true(self, literal: Linear) -> Any:
        variable = self.variables[literal.terms[0][0]]
        variable = variable if variable.is_bool() else variable == 1
        return ~variable if literal.constant else variable

    def fact(self, fact: Any) -> Any:
        return fact if hasattr(fact, "implies") else self.cp.BoolVal(bool(fact))

    def within(self, rule: form.Within) -> Iterator[Any]:
        least, most = self.bounds(rule.parts[0])
        spans = tuple(
            (max(a, least), min(b, most))
            for a, b in rule.intervals
            if max(a, least) <= min(b, most)
        )
        if not spans or least == most:
            yield bool(spans)
            return
        value, low, high = self.value(rule.parts[0]), spans[0][0], spans[-1][1]
        if low == high:
            yield value == low
            return
        if low > least:
            yield value >= low
        if high < most:
            yield value <= high
        yield from self._outside_gaps(value, spans)

    def at_least_0(self, part: Linear) -> Iterator[Any]:
        return self.within(form.Within((part,), ((0, self.bounds(part)[1]),)))

    def at_most(self, a: Linear, b: Linear) -> Any:
        gap = total([b, negated(a)])
        return self.cp.all([self.cp.BoolVal(True), *map(self.fact, self.at_least_0(gap))])

    def share(self, amount: Linear, only_if: tuple[Linear, ...], *tests: Any) -> Any:
        """A variable that is the amount if all the conditions hold, and 0 if not."""
        low, high = self.bounds(amount)
        share, counts = self.cp.intvar(min(low, 0), max(high, 0)), self.cp.boolvar()
        self.constraints += [
            counts == self.cp.all([*tests, *map(self.true, only_if)]),
            counts.implies(share == self.value(amount)),
            (~counts).implies(share == 0),
        ]
        return share
