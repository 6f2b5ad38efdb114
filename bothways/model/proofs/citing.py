"""Constraints and variables as the lines of source that added them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from bothways.core.faults import CitedLine, Line
from bothways.model.proofs.examined import ExaminedModel

MOST_DESCRIBED = 100  # constraints or variables of one line

_COUNTS = {"at_most_one": (0, 1), "exactly_one": (1, 1)}


def cite(
    subject: ExaminedModel, constraints: Iterable[int], by: Mapping[int, int] | None = None
) -> list[CitedLine]:
    """Each of their lines once. `by` has the amounts by which any of them are missed."""
    origins, amounts = subject.inspection.captured.origins, by or {}
    every = by_line(subject.constraints, subject.line_of)
    return sorted(
        CitedLine(
            line,
            tuple(map(subject.describe, some[:MOST_DESCRIBED])),
            len(some),
            len(every[line]),
            loops=tuple(map(origins.loop_of_constraint, some)),
            by=tuple(amounts.get(c, 0) for c in some) if amounts.keys() & some else (),
        )
        for line, some in by_line(sorted(constraints), subject.line_of).items()
    )


def cite_domains(subject: ExaminedModel, variables: Iterable[int]) -> list[CitedLine]:
    model = subject.inspection
    declared = by_line(sorted(variables), lambda v: model.declaration(v, subject.name))
    return sorted(
        CitedLine(line, tuple(map(model.domain, some[:MOST_DESCRIBED])), len(some), is_domain=True)
        for line, some in declared.items()
    )


def measured(
    subject: ExaminedModel, constraints: Iterable[int], values: Mapping[int, int]
) -> dict[int, int]:
    """The amounts by which these values miss sums and counts.

    Where some variables have no value, it is what is missed even if they go as far as they can.
    """
    proto = subject.inspection.proto

    def reach(ref: int) -> tuple[int, int]:
        """The least and the most that a variable, or a negated literal, can be."""
        variable = max(ref, ~ref)
        domain = [values[variable]] if variable in values else proto.variables[variable].domain
        return (domain[0], domain[-1]) if ref >= 0 else (1 - domain[-1], 1 - domain[0])

    amounts = {}
    for index in (c for c in constraints if c < len(proto.constraints)):
        stated = proto.constraints[index]
        kind = stated.WhichOneof("constraint")
        if not all(reach(ref)[0] for ref in stated.enforcement_literal):
            continue
        if kind == "linear" and min(stated.linear.vars, default=0) >= 0:
            terms, allowed = zip(stated.linear.vars, stated.linear.coeffs), stated.linear.domain
            ends = [[scale * end for end in reach(v)] for v, scale in terms]
        elif kind in _COUNTS:
            ends, allowed = [[*reach(ref)] for ref in getattr(stated, kind).literals], _COUNTS[kind]
        else:
            continue
        if gap := _gap(sum(map(min, ends)), sum(map(max, ends)), allowed):
            amounts[index] = gap
    return amounts


def _gap(low: int, high: int, domain: Sequence[int]) -> int:
    spans = zip(domain[::2], domain[1::2])
    return min((max(first - high, low - last, 0) for first, last in spans), default=0)


def by_line(items: Iterable[int], line_of: Callable[[int], Line]) -> dict[Line, list[int]]:
    groups = defaultdict(list)
    for item in items:
        groups[line_of(item)].append(item)
    return groups
