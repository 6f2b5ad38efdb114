"""Read a python-constraint string as linear comparisons, where that is just what Python computes.

Python rounds, so `0.1*a + 0.2*b == 0.3` is false for a = b = 1. A sum is therefore taken only if
every step of it gives a number that a float holds exactly, whatever the variables' values.
"""

import ast
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any

from bothways.model.cpsat.stages import EXACT_IN_DOUBLES

_RELATIONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@dataclass(frozen=True)
class LinearComparison:
    """It holds if `relation(the weighted sum, limit)` does."""

    weights: Mapping[str, int]
    relation: Callable[[Any, Any], Any]
    limit: int


class _NotLinear(Exception):
    pass


@dataclass(frozen=True)
class _Sum:
    terms: tuple[tuple[str, Fraction], ...] = ()
    constant: Fraction = Fraction(0)
    largest: Fraction = Fraction(0)  # a bound on its absolute value
    denominator: int = 1  # of all its values

    def __post_init__(self) -> None:
        is_binary = EXACT_IN_DOUBLES % self.denominator == 0
        if not is_binary or self.largest * self.denominator > EXACT_IN_DOUBLES:
            raise _NotLinear

    def __add__(self, other: "_Sum") -> "_Sum":
        return _Sum(
            self.terms + other.terms,
            self.constant + other.constant,
            self.largest + other.largest,
            math.lcm(self.denominator, other.denominator),
        )

    def times(self, factor: Fraction | int) -> "_Sum":
        if not self.terms:
            return _number(self.constant * factor)
        return _Sum(
            tuple((name, weight * factor) for name, weight in self.terms),
            self.constant * factor,
            self.largest * abs(Fraction(factor)),
            self.denominator * factor.denominator,
        )


def as_linear(tree: ast.expr, largest: Mapping[str, int]) -> list[LinearComparison] | None:
    """Comparisons that together mean the expression, or None if it is not linear.

    `largest` bounds the absolute value of each variable that is a whole number.
    """
    try:
        return list(_comparisons(tree, largest))
    except _NotLinear:
        return None


def _comparisons(tree: ast.expr, largest: Mapping[str, int]) -> Iterator[LinearComparison]:
    match tree:
        case ast.BoolOp(ast.And(), parts):
            for part in parts:
                yield from _comparisons(part, largest)
        case ast.Compare(first, signs, others) if all(type(s) in _RELATIONS for s in signs):
            sides = [_read(side, largest) for side in (first, *others)]
            for sign, (left, right) in zip(signs, pairwise(sides)):
                yield _compared(left, _RELATIONS[type(sign)], right)
        case _:
            raise _NotLinear


def _compared(left: _Sum, relation: Callable[[Any, Any], Any], right: _Sum) -> LinearComparison:
    """Python compares numbers exactly, so the two sides may be rearranged and scaled."""
    terms = [*left.terms, *((name, -weight) for name, weight in right.terms)]
    scale = math.lcm(*(weight.denominator for _, weight in terms))
    if max(left.largest, right.largest) * scale > EXACT_IN_DOUBLES:
        raise _NotLinear
    limit = (right.constant - left.constant) * scale
    if limit.denominator > 1:  # a whole number compares with 10.3 as it does with 21/2
        scale, limit = 2 * scale, Fraction(2 * math.floor(limit) + 1)
    weights = Counter[str]()
    for name, weight in terms:
        weights[name] += int(weight * scale)
    return LinearComparison(weights, relation, int(limit))


def _read(tree: ast.expr, largest: Mapping[str, int]) -> _Sum:
    """`a + b + c + ...` nests as deep as it is long, so its left edge is a loop."""
    steps = []
    while isinstance(tree, ast.BinOp) and not isinstance(tree.op, ast.Pow):
        steps.append((tree.op, _read(tree.right, largest)))
        tree = tree.left
    total = _operand(tree, largest)
    for operation, right in reversed(steps):
        total = _applied(total, operation, right)
    return total


def _operand(tree: ast.expr, largest: Mapping[str, int]) -> _Sum:
    match tree:
        case ast.Name(name) if name in largest:
            return _Sum(((name, Fraction(1)),), largest=Fraction(max(largest[name], 1)))
        case ast.Constant(int(value) | float(value)) if value < math.inf:
            return _number(Fraction(value))
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))) if power < 64:
            return _number(Fraction(base**power))
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            return _read(operand, largest).times(1 if isinstance(sign, ast.UAdd) else -1)
        case ast.Call(ast.Name("sum"), [ast.List(items) | ast.Tuple(items)], []):
            return reduce(operator.add, (_read(item, largest) for item in items), _Sum())
    raise _NotLinear


def _applied(left: _Sum, operation: ast.operator, right: _Sum) -> _Sum:
    match operation:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left + right.times(-1)
        case ast.Mult() if not right.terms:
            return left.times(right.constant)
        case ast.Mult() if not left.terms:
            return right.times(left.constant)
        case ast.Div() if not right.terms and right.constant:
            return left.times(1 / right.constant)
    raise _NotLinear


def _number(value: Fraction) -> _Sum:
    return _Sum((), value, abs(value), value.denominator)
