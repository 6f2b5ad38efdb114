"""A model's constraints as the lesson's: a scope, a test, and perhaps a propagator."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from math import inf
from operator import mul

from bothways.backends.common.propagators import UNBOUNDED
from bothways.backends.textbook import propagation
from bothways.backends.textbook.lessons import csp, sums
from bothways.model import form
from bothways.model.form import Constraint, Form, Within
from bothways.model.form.expressions import Linear, variables_in
from bothways.model.form.ranges import minus
from bothways.model.form.scheduling import NoOverlap, NoOverlap2D

NOT_ZERO = ((-UNBOUNDED, -1), (1, UNBOUNDED))
INT64 = 2**63 - 1  # which CP-SAT writes for "no bound"


def pieces(model: Form, whole: bool) -> Iterator[Constraint]:
    """`whole` keeps each all-different as one constraint. A piece has its constraint's index."""
    for each in model.constraints:
        for rule in _split(each.rule, whole and not each.only_if):
            yield replace(each, rule=rule)


def _split(rule: form.Rule, whole: bool) -> Iterator[form.Rule]:
    """Small scopes let even the simplest search test a constraint early."""
    match rule:
        case form.Distinct(parts):
            if whole:
                yield rule
            if not (whole and _are_independent(parts)):
                yield from (Within((minus(a, b),), NOT_ZERO) for a, b in combinations(parts, 2))
        case NoOverlap(tasks):
            yield from map(NoOverlap, combinations(tasks, 2))
        case NoOverlap2D(xs, ys):
            yield from map(NoOverlap2D, combinations(xs, 2), combinations(ys, 2))
        case form.Circuit() | form.Routes():
            yield from (*rule.degrees(), rule)
        case _:
            yield rule


def _are_independent(parts: tuple[Linear, ...]) -> bool:
    variables = [variable for part in parts for variable, _ in part.terms]
    return len(set(variables)) == len(variables) and all(len(part.terms) < 2 for part in parts)


def scope_of(piece: Constraint) -> list[int]:
    return variables_in((*piece.rule.parts, *piece.only_if))


def grouped(pieces: Iterable[Constraint], merge: bool) -> list[list[Constraint]]:
    """With `merge`, every `!=` on one sum joins one group: a pair of queens gets one test."""
    groups: dict[object, list[Constraint]] = {}
    for at, piece in enumerate(pieces):
        mergeable = merge and _banned(piece) is not None
        groups.setdefault(piece.rule.parts[0].terms if mergeable else at, []).append(piece)
    return list(groups.values())


def translated(group: list[Constraint]) -> csp.Constraint:
    piece, banned = group[0], frozenset(map(_banned, group))
    if None not in banned:
        return _unequal(piece.rule.parts[0].terms, banned)
    scope, rule = scope_of(piece), piece.rule

    def holds(*values: int) -> bool:
        return piece.holds(dict(zip(scope, values)))

    match None if piece.only_if else rule:
        case Within(parts=[total], intervals=[(low, high)]):
            return _between(total, low, high)
        case form.Distinct(parts):
            return csp.Constraint(scope, holds, propagation.by_matching(parts, scope))
        case form.Table(parts, forbidden=False) as table if all(
            part.is_variable for part in parts
        ) and len(parts) == len(scope):
            return csp.Constraint(scope, holds, propagation.by_rows(table))
    weaker = propagation.borrowed(piece, scope)
    return csp.Constraint(scope, holds, propagation.exact_when_small(holds, weaker))


def _between(total: Linear, low: int, high: int) -> csp.Constraint:
    weights = dict(total.terms)
    floor = -inf if low <= -INT64 else low - total.constant
    ceiling = inf if high >= INT64 else high - total.constant
    plain = sums.linear(weights, floor, ceiling)
    assert plain.propagator
    if floor == -inf or ceiling == inf:  # then the bounds are all that there is to know
        return plain
    if low == high:
        exact = propagation.by_totals([*weights.values()], low - total.constant, plain.propagator)
        return replace(plain, propagator=exact)
    return replace(plain, propagator=propagation.exact_when_small(plain.holds, plain.propagator))


def _banned(piece: Constraint) -> int | None:
    """The one value that its sum may not have, if this is a plain `!=`."""
    match None if piece.only_if else piece.rule:
        case Within([total], [(low, below), (above, high)]) if above == below + 2:
            return below + 1 - total.constant if low <= -INT64 and high >= INT64 else None
    return None


def _unequal(terms: tuple[tuple[int, int], ...], banned: frozenset[int | None]) -> csp.Constraint:
    scope, weights = zip(*sorted(terms, key=lambda term: -term[1]))

    def difference(x: int, y: int) -> bool:  # by far the commonest
        return x - y not in banned

    def any_sum(*values: int) -> bool:
        return sum(map(mul, weights, values)) not in banned

    holds = difference if weights == (1, -1) else any_sum
    return csp.Constraint(scope, holds, propagation.once_decided(holds))
