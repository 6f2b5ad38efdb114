"""Add terms and statements to a model without constraining what is already in it.

Each method returns a `Linear` that stands for something, such as "x <= y" or "x * y", and is
defined for all values. A truth is an expression that is 0 or 1. Constants are worked out here.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from ortools.sat.python.cp_model import CpModel

from bothways.model.form.expressions import Intervals, Linear, linear, negated, total

TRUE, FALSE = Linear((), 1), Linear((), 0)
ENDLESS = 2**63


class Undecided(Exception):
    """Time ran out, or the question cannot be put to CP-SAT."""


class Invalid(Undecided):
    """CP-SAT refuses the question, as it does when a sum could overflow."""


def constant(value: int) -> Linear:
    return Linear((), value)


def variable(index: int) -> Linear:
    return Linear(((index, 1),))


def minus(a: Linear, b: Linear) -> Linear:
    return total([a, negated(b)])


def no(truth: Linear) -> Linear:
    return minus(TRUE, truth)


class Logic:
    def __init__(
        self, model: CpModel, domains: Sequence[Intervals], tick: Callable[[], None] = lambda: None
    ) -> None:
        """`tick` is called now and then, and may raise Undecided."""
        self.model, self._tick = model, tick
        self._bounds = [(domain[0][0], domain[-1][1]) for domain in domains]
        self._known: dict[tuple[Linear, Intervals], Linear] = {}

    def bounds(self, part: Linear) -> tuple[int, int]:
        ends = [(c * self._bounds[v][0], c * self._bounds[v][1]) for v, c in part.terms]
        return part.constant + sum(map(min, ends)), part.constant + sum(map(max, ends))

    def unknown(self, low: int = 0, high: int = 1) -> Linear:
        """A new variable, which the solver may set as it likes."""
        self._tick()
        if max(-low, high) >= 2**61:
            raise Invalid
        self.model.proto.variables.add().domain.extend([low, high])
        self._bounds.append((low, high))
        return variable(len(self._bounds) - 1)

    def require(self, truths: Iterable[Linear]) -> None:
        """Unlike the other methods, this constrains the model: one of them must hold."""
        if TRUE not in (truths := [truth for truth in truths if truth != FALSE]):
            self._add().bool_or.literals.extend([_literal(truth) for truth in truths])

    def within(self, part: Linear, intervals: Intervals) -> Linear:
        low, high = self.bounds(part)
        inside = tuple((max(a, low), min(b, high)) for a, b in intervals if a <= high and b >= low)
        edges = [(low - 1, low - 1), *inside, (high + 1, high + 1)]
        outside = tuple((b + 1, a - 1) for (_, b), (a, _) in pairwise(edges) if b + 1 < a)
        if not inside or not outside:
            return TRUE if inside else FALSE
        if len(part.terms) == 1 and self._bounds[part.terms[0][0]] == (0, 1):
            on, off = (
                any(a <= v <= b for a, b in inside)
                for v in (part.constant + part.terms[0][1], part.constant)
            )
            literal = variable(part.terms[0][0])
            return constant(on) if on == off else literal if on else no(literal)
        key = Linear(tuple(sorted(part.terms)), part.constant), inside
        if key not in self._known:
            self._known[key] = truth = self.unknown()
            self._constrain(part, inside, truth)
            self._constrain(part, outside, no(truth))
        return self._known[key]

    def equal(self, a: Linear, b: Linear) -> Linear:
        return self.within(minus(a, b), ((0, 0),))

    def at_most(self, a: Linear, b: Linear) -> Linear:
        return self.within(minus(a, b), ((-(ENDLESS**2), 0),))

    def any_of(self, truths: Iterable[Linear]) -> Linear:
        truths = [truth for truth in dict.fromkeys(truths) if truth != FALSE]
        if TRUE in truths or len(truths) < 2:
            return TRUE if TRUE in truths else [*truths, FALSE][0]
        some = self.unknown()
        self.require([no(some), *truths])
        self._add(no(some)).bool_and.literals.extend([_literal(no(truth)) for truth in truths])
        return some

    def all_of(self, truths: Iterable[Linear]) -> Linear:
        return no(self.any_of(map(no, truths)))

    def choice(self, truth: Linear, then: Linear, otherwise: Linear) -> Linear:
        if not truth.terms or then == otherwise:
            return then if truth.constant else otherwise
        if not then.terms and not otherwise.terms:
            step = then.constant - otherwise.constant
            return total(
                [otherwise, linear(((v, c * step) for v, c in truth.terms), step * truth.constant)]
            )
        ends = [*self.bounds(then), *self.bounds(otherwise)]
        chosen = self.unknown(min(ends), max(ends))
        self._constrain(minus(chosen, then), ((0, 0),), truth)
        self._constrain(minus(chosen, otherwise), ((0, 0),), no(truth))
        return chosen

    def named(self, part: Linear) -> Linear:
        """The same value in at most one variable, as some constraints need."""
        if len(part.terms) < 2:
            return part
        name = self.unknown(*self.bounds(part))
        self._constrain(minus(name, part), ((0, 0),), TRUE)
        return name

    def maximum(self, parts: Sequence[Linear]) -> Linear:
        lows, highs = zip(*map(self.bounds, parts))
        if len(parts) == 1 or max(lows) == max(highs):
            return parts[0] if len(parts) == 1 else constant(max(lows))
        return self._function("lin_max", parts, max(lows), max(highs))

    def product(self, a: Linear, b: Linear) -> Linear:
        if not a.terms or not b.terms:
            scale, part = (b.constant, a) if a.terms else (a.constant, b)
            return linear(((v, c * scale) for v, c in part.terms), part.constant * scale)
        corners = [x * y for x in self.bounds(a) for y in self.bounds(b)]
        return self._function("int_prod", [a, b], min(corners), max(corners))

    def quotient(self, a: Linear, b: Linear) -> Linear:
        """Rounded towards 0. Dividing by 0 gives some value, on which nobody may rely."""
        size, reach = self.maximum([a, negated(a)]), max(map(abs, self.bounds(a)))
        divisor = self.maximum([b, negated(b), TRUE])
        result = self.unknown(0, reach // self.bounds(divisor)[0])
        # Not CP-SAT's own division, which is known to go wrong on some small cases.
        remainder = minus(size, self.product(result, divisor))
        self._constrain(remainder, ((0, ENDLESS),), TRUE)
        self._constrain(minus(divisor, remainder), ((1, ENDLESS),), TRUE)
        alike = self.equal(self.at_most(FALSE, a), self.at_most(FALSE, b))
        return self.choice(alike, result, negated(result))

    def _function(self, kind: str, parts: Sequence[Linear], low: int, high: int) -> Linear:
        parts, result = [self.named(part) for part in parts], self.unknown(low, high)
        body = getattr(self._add(), kind)
        for part, expression in [(result, body.target), *((p, body.exprs.add()) for p in parts)]:
            _write(part, expression)
            expression.offset = part.constant
        return result

    def _constrain(self, part: Linear, intervals: Intervals, only_if: Linear) -> None:
        ends = [end - part.constant for interval in intervals for end in interval]
        body = self._add(only_if).linear
        _write(part, body)
        body.domain.extend([max(-ENDLESS + 1, min(end, ENDLESS - 1)) for end in ends])

    def _add(self, only_if: Linear = TRUE) -> Any:
        constraint = self.model.proto.constraints.add()
        if only_if != TRUE:
            constraint.enforcement_literal.append(_literal(only_if))
        return constraint


def _literal(truth: Linear) -> int:
    ((index, sign),) = truth.terms
    return index if sign > 0 else ~index


def _write(part: Linear, into: Any) -> None:
    if any(abs(number) >= 2**62 for number in (part.constant, *(c for _, c in part.terms))):
        raise Invalid
    into.vars.extend([v for v, _ in part.terms])
    into.coeffs.extend([c for _, c in part.terms])
