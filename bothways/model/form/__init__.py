"""The small frozen form of a model that translators read, and the meaning of each rule in it.

Expressions and the rules for scheduling have files of their own.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import prod

from bothways.core.scores import Score
from bothways.model.form.expressions import (
    Intervals,
    Linear,
    Values,
    total,
)
from bothways.model.form.scheduling import (
    Cumulative,
    Interval,
    NoOverlap,
    NoOverlap2D,
    Reservoir,
)

# Every rule holds its expressions in `parts`, and `allows` judges their values.


@dataclass(frozen=True, slots=True)
class Within:
    """The one part lies in one of the intervals. Most Boolean constraints are such sums."""

    parts: tuple[Linear]
    intervals: Intervals

    def allows(self, values: list[int]) -> bool:
        return any(low <= values[0] <= high for low, high in self.intervals)


@dataclass(frozen=True, slots=True)
class Distinct:
    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        return len(set(values)) == len(values)


@dataclass(frozen=True, slots=True)
class Odd:
    """An odd number of the literals are true."""

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        return sum(values) % 2 == 1


@dataclass(frozen=True, slots=True)
class Table:
    parts: tuple[Linear, ...]
    rows: frozenset[tuple[int, ...]]
    forbidden: bool

    def allows(self, values: list[int]) -> bool:
        return (tuple(values) in self.rows) != self.forbidden


@dataclass(frozen=True, slots=True)
class Element:
    """The parts are a target, an index, and the items that it chooses from."""

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        target, index, *items = values
        return 0 <= index < len(items) and items[index] == target


@dataclass(frozen=True, slots=True)
class Maximum:
    """The first part is the largest of the others. CP-SAT writes min and abs this way too."""

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        return values[0] == max(values[1:], default=None)


@dataclass(frozen=True, slots=True)
class Product:
    """The first part is the product of the others."""

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        return values[0] == prod(values[1:])


@dataclass(frozen=True, slots=True)
class Quotient:
    """The first part is the second divided by the third, rounded towards 0: -7 / 2 is -3.

    CP-SAT rejects a model in which the divisor can be 0, even under a condition.
    """

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        target, dividend, divisor = values
        return divisor != 0 and target == quotient(dividend, divisor)


@dataclass(frozen=True, slots=True)
class Remainder:
    """The first part is the second modulo the third, with the second's sign: -7 % 2 is -1.

    CP-SAT rejects a model in which the modulus can be below 1, even under a condition.
    """

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        target, dividend, modulus = values
        return modulus > 0 and target == dividend - modulus * quotient(dividend, modulus)


def quotient(dividend: int, divisor: int) -> int:
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size


@dataclass(frozen=True, slots=True)
class Automaton:
    """The parts spell a word that leads from the start to a final state. It may be empty."""

    parts: tuple[Linear, ...]
    start: int
    finals: frozenset[int]
    moves: tuple[tuple[int, int, int], ...]  # (state, label, next state): one for a state and label

    def allows(self, values: list[int]) -> bool:
        states = {self.start}
        for value in values:
            states = {b for a, label, b in self.moves if label == value and a in states}
        return bool(states & self.finals)


@dataclass(frozen=True, slots=True)
class Inverse:
    """The two halves of the parts are permutations, and each undoes the other."""

    parts: tuple[Linear, ...]

    def allows(self, values: list[int]) -> bool:
        n = len(values) // 2
        return all(0 <= j < n and values[n + j] == i for i, j in enumerate(values[:n]))


@dataclass(frozen=True, slots=True)
class Circuit:
    """One literal per arc. The chosen arcs are one cycle, and self-loops on the other nodes."""

    parts: tuple[Linear, ...]
    arcs: tuple[tuple[int, int], ...]

    def allows(self, values: list[int]) -> bool:
        chosen = [arc for arc, value in zip(self.arcs, values) if value]
        nodes = sorted({node for arc in self.arcs for node in arc})
        if sorted(tail for tail, _ in chosen) != nodes or sorted(h for _, h in chosen) != nodes:
            return False
        return len(list(cycles({tail: head for tail, head in chosen if tail != head}))) <= 1

    def degrees(self) -> Iterator[Within]:
        """Each node is left once and entered once."""
        return _degrees(self)


@dataclass(frozen=True, slots=True)
class Routes:
    """CP-SAT's `multiple_circuit`, with one literal per arc.

    The chosen arcs are any number of cycles through node 0, or none, and self-loops on the nodes
    that those miss. The nodes are 0, 1, 2... with no gap, and node 0 has no self-loop.
    """

    parts: tuple[Linear, ...]
    arcs: tuple[tuple[int, int], ...]

    def allows(self, values: list[int]) -> bool:
        chosen = [arc for arc, value in zip(self.arcs, values) if value]
        stops = sorted({node for arc in self.arcs for node in arc} - {0})
        if any(sorted(arc[end] for arc in chosen if arc[end]) != stops for end in (0, 1)):
            return False
        return not any(cycles({tail: head for tail, head in chosen if tail not in (0, head)}))

    def degrees(self) -> Iterator[Within]:
        """Each node but 0 is left once and entered once."""
        return _degrees(self, exempt=0)


def _degrees(rule: Circuit | Routes, exempt: int | None = None) -> Iterator[Within]:
    for end in (0, 1):
        touching: dict[int, list[Linear]] = {node: [] for arc in rule.arcs for node in arc}
        for arc, literal in zip(rule.arcs, rule.parts):
            touching[arc[end]].append(literal)
        for node, literals in touching.items():
            if node != exempt:
                yield Within((total(literals),), ((1, 1),))


def cycles(successor: Mapping[int, int]) -> Iterator[set[int]]:
    seen: set[int] = set()
    for start in successor:
        node, path = start, set()
        while node in successor and node not in seen:
            seen.add(node)
            path.add(node)
            node = successor[node]
        if path and node == start:
            yield path


Rule = (
    Within
    | Distinct
    | Odd
    | Table
    | Element
    | Maximum
    | Product
    | Quotient
    | Remainder
    | Automaton
    | Inverse
    | Circuit
    | Routes
    | Interval
    | NoOverlap
    | NoOverlap2D
    | Cumulative
    | Reservoir
)


@dataclass(frozen=True, slots=True)
class Constraint:
    rule: Rule
    only_if: tuple[Linear, ...] = ()
    index: int = field(default=-1, compare=False)  # among the proto's constraints, if it is one

    def holds(self, values: Values) -> bool:
        if not all(literal.value(values) for literal in self.only_if):
            return True
        return self.rule.allows([part.value(values) for part in self.rule.parts])


@dataclass(frozen=True, slots=True)
class Objective:
    """CP-SAT always minimises a sum. The script's own value is `scale * (sum + offset)`."""

    minimise: Linear
    maximising: bool = False
    offset: Score = 0
    scale: Score = 1  # its size alone: `maximising` gives the sign
    floating: bool = False  # then the sum is a multiple of the script's, with weights of any size

    def value(self, values: Values) -> Score:
        """The script's own value, exactly."""
        return self.of_sum(self.minimise.value(values))

    def of_sum(self, total: int) -> Score:
        """The script's own value, where `minimise` comes to this."""
        size = (total + self.offset) * self.scale
        return -size if self.maximising else size


@dataclass(frozen=True, slots=True)
class Form:
    names: tuple[str, ...]
    domains: tuple[Intervals, ...]
    constraints: tuple[Constraint, ...]
    objective: Objective | None

    @property
    def minimise(self) -> Linear | None:
        return self.objective.minimise if self.objective else None
