"""Reasoning on the least and greatest values of expressions, before a search or during one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import isqrt

from bothways.model.form import quotient
from bothways.model.form.expressions import Intervals, Linear, negated, total

Range = tuple[int, int]  # both ends are included


class Contradiction(Exception):
    """No solution lies within the bounds."""


class Box:
    """The bounds of all the variables. A subclass says where they are kept."""

    def bounds(self, variable: int) -> Range:
        raise NotImplementedError

    def restrict(self, variable: int, low: int, high: int) -> None:
        """Drop the values outside `low..high`, and raise `Contradiction` if none is left."""
        raise NotImplementedError

    def range(self, part: Linear) -> Range:
        least = most = part.constant
        for variable, coefficient in part.terms:
            low, high = self.bounds(variable)
            least += coefficient * (low if coefficient > 0 else high)
            most += coefficient * (high if coefficient > 0 else low)
        return least, most

    def surely(self, literals: Iterable[Linear]) -> bool:
        return all(self.range(literal)[0] for literal in literals)

    def possibly(self, literals: Iterable[Linear]) -> bool:
        return all(self.range(literal)[1] for literal in literals)

    def at_most(self, part: Linear, limit: int) -> None:
        self._share(part, 1, limit - self.range(part)[0])

    def at_least(self, part: Linear, limit: int) -> None:
        self._share(part, -1, self.range(part)[1] - limit)

    def between(self, part: Linear, low: int, high: int) -> None:
        self.at_least(part, low)
        self.at_most(part, high)

    def among(self, part: Linear, ranges: Iterable[Range]) -> None:
        possible = overlap(ranges, self.range(part))
        self.between(part, possible[0][0], possible[-1][1])

    def _share(self, part: Linear, sign: int, slack: int) -> None:
        """No term may move from its best value by more than the whole sum's slack."""
        if slack < 0:
            raise Contradiction
        for variable, coefficient in part.terms:
            (low, high), steps = self.bounds(variable), slack // abs(coefficient)
            if steps < high - low:
                if sign * coefficient > 0:
                    self.restrict(variable, low, low + steps)
                else:
                    self.restrict(variable, high - steps, high)


def overlap(ranges: Iterable[Range], limits: Range) -> Intervals:
    """What the ranges cover within the limits, in order and merged. It must be something."""
    merged: list[Range] = []
    for low, high in sorted(ranges):
        low, high = max(low, limits[0]), min(high, limits[1])
        if low > high:
            continue
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    if not merged:
        raise Contradiction
    return tuple(merged)


def minus(a: Linear, b: Linear) -> Linear:
    return total([a, negated(b)])


def narrow_maximum(box: Box, target: Linear, items: Sequence[Linear]) -> None:
    box.among(target, [box.range(item) for item in items])
    for item in items:
        box.at_most(minus(item, target), 0)
    least = box.range(target)[0]
    candidates = [item for item in items if box.range(item)[1] >= least]
    if len(candidates) == 1:
        box.at_least(candidates[0], least)


def narrow_product(box: Box, target: Linear, factors: Sequence[Linear]) -> None:
    box.between(target, *_product(map(box.range, factors)))
    if len(factors) == 2 and factors[0] == factors[1]:
        box.at_least(target, 0)
        root = isqrt(box.range(target)[1])
        box.between(factors[0], -root, root)
    low, high = box.range(target)
    for at, factor in enumerate(factors):
        others = _product(box.range(other) for k, other in enumerate(factors) if k != at)
        if not (low <= 0 <= high and others[0] <= 0 <= others[1]):  # 0 times anything is 0
            sides = [list(product((low, high), side)) for side in _without_zero(others)]
            box.among(
                factor, [(min(-(-a // b) for a, b in s), max(a // b for a, b in s)) for s in sides]
            )


def narrow_quotient(box: Box, target: Linear, dividend: Linear, divisor: Linear) -> None:
    sides = list(_without_zero(box.range(divisor)))
    corners = [[quotient(a, b) for a, b in product(box.range(dividend), side)] for side in sides]
    box.among(target, [(min(each), max(each)) for each in corners])
    low, high = box.range(target)
    box.among(dividend, [_dividends((low, high), side) for side in sides])
    if low > 0 or high < 0:
        largest = max(map(abs, box.range(dividend))) // min(abs(low), abs(high))
        box.between(divisor, -largest, largest)


def narrow_remainder(box: Box, target: Linear, dividend: Linear, modulus: Linear) -> None:
    box.at_least(modulus, 1)
    for rest, whole in ((target, dividend), (negated(target), negated(dividend))):
        box.at_most(rest, min(max(box.range(whole)[1], 0), box.range(modulus)[1] - 1))
        if (least := box.range(rest)[0]) > 0:
            box.at_least(whole, least)
            box.at_least(modulus, least + 1)


def _product(ranges: Iterable[Range]) -> Range:
    result = 1, 1
    for each in ranges:
        corners = [a * b for a, b in product(result, each)]
        result = min(corners), max(corners)
    return result


def _without_zero(whole: Range) -> Iterator[Range]:
    low, high = whole
    if low < 0:
        yield low, min(high, -1)
    if high > 0:
        yield max(low, 1), high


def _dividends(quotients: Range, divisors: Range) -> Range:
    """The divisors all have one sign."""
    (low, high), (small, large) = quotients, divisors
    if large < 0:
        low, high, small, large = -high, -low, -large, -small
    return (
        low * small if low > 0 else (low - 1) * large + 1,
        high * small if high < 0 else (high + 1) * large - 1,
    )
