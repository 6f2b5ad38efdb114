"""Sums of numbered variables. A Boolean literal is the expression `x` or `1 - x`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Values = Mapping[int, int]
Intervals = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Linear:
    terms: tuple[tuple[int, int], ...]  # (variable, coefficient): no repeats and no zeros
    constant: int = 0

    @property
    def is_variable(self) -> bool:
        return not self.constant and [coefficient for _, coefficient in self.terms] == [1]

    def value(self, values: Values) -> int:
        total = self.constant
        for variable, coefficient in self.terms:
            total += coefficient * values[variable]
        return total


def linear(terms: Iterable[tuple[int, int]], constant: int = 0) -> Linear:
    merged: dict[int, int] = {}
    for variable, coefficient in terms:
        merged[variable] = merged.get(variable, 0) + coefficient
    return Linear(tuple((v, c) for v, c in merged.items() if c), constant)


def total(parts: Iterable[Linear]) -> Linear:
    parts = list(parts)
    return linear((t for part in parts for t in part.terms), sum(part.constant for part in parts))


def negated(part: Linear) -> Linear:
    return Linear(tuple((variable, -c) for variable, c in part.terms), -part.constant)


def variables_in(parts: Iterable[Linear]) -> list[int]:
    return list(dict.fromkeys(variable for part in parts for variable, _ in part.terms))
