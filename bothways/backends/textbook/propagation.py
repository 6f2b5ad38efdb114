"""How `mac` revises each kind of constraint. Trying supports suits only a few values."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate, product
from math import prod
from operator import contains

from bothways.backends.common.choice import propagators
from bothways.backends.textbook.lessons import csp, inference, matching
from bothways.model.form import Constraint, Table
from bothways.model.form.expressions import Linear

# Past this many steps, a constraint gets a quicker test that may leave unsupported values.
MOST_STEPS = 5000

Holds = Callable[..., bool]


def once_decided(holds: Holds) -> csp.Propagator:
    """For `!=`, where every value has a support as long as another variable has two values."""

    def propagator(domains: list[csp.Domain]) -> list[csp.Domain]:
        undecided = len([domain for domain in domains if len(domain) > 1])
        return domains if undecided > 1 else inference.supported(holds, domains)

    return propagator


def exact_when_small(holds: Holds, weaker: csp.Propagator) -> csp.Propagator:
    """It is exact with one variable undecided, so it never does less than forward checking."""

    def propagator(domains: list[csp.Domain]) -> list[csp.Domain]:
        rows = prod(sizes := list(map(len, domains)))
        if rows * len(domains) > MOST_STEPS and rows > max(sizes):
            return weaker(domains)
        return _used_in([row for row in product(*domains) if holds(*row)], domains)

    return propagator


def by_totals(weights: Sequence[int], total: int, bounds: csp.Propagator) -> csp.Propagator:
    """For an equation. A value is supported if the other terms can add up to the rest."""

    def propagator(domains: list[csp.Domain]) -> list[csp.Domain]:
        if prod(sorted(map(len, domains))[:-1]) > MOST_STEPS:
            return bounds(domains)
        widest = max(range(len(domains)), key=lambda at: len(domains[at]))
        order = [at for at in range(len(domains)) if at != widest] + [widest]
        terms = ([weights[at] * v for v in domains[at]] for at in order[:-1])
        reachable = list(accumulate(terms, _sums, initial={0}))  # by the terms before each
        narrowed, goals = list(domains), {total}
        for at, reached in zip(reversed(order), reversed(reachable)):
            rests = {v: {goal - weights[at] * v for goal in goals} & reached for v in domains[at]}
            narrowed[at] = [v for v in domains[at] if rests[v]]
            goals = set().union(*rests.values())
        return narrowed

    return propagator


def _sums(totals: Iterable[int], terms: Iterable[int]) -> set[int]:
    return {total + term for total in totals for term in terms}


def by_rows(table: Table) -> csp.Propagator:
    """For a table of allowed rows, whose columns are different variables."""

    def propagator(domains: list[csp.Domain]) -> list[csp.Domain]:
        offered = list(map(set, domains))
        return _used_in([r for r in table.rows if all(map(contains, offered, r))], domains)

    return propagator


def _used_in(rows: list[tuple[int, ...]], domains: list[csp.Domain]) -> list[csp.Domain]:
    used = [{row[at] for row in rows} for at in range(len(domains))]
    return [[v for v in domain if v in column] for domain, column in zip(domains, used)]


def by_matching(parts: Sequence[Linear], scope: Sequence[int]) -> csp.Propagator:
    """For all-different. It narrows only the parts that have one variable."""

    def propagator(domains: list[csp.Domain]) -> list[csp.Domain]:
        of = dict(zip(scope, domains))
        for part, left in zip(parts, matching.matchable([_options(p, of) for p in parts])):
            if not left:
                return [[] for _ in domains]
            if len(part.terms) == 1:
                ((x, scale),) = part.terms
                of[x] = [v for v in of[x] if scale * v + part.constant in left]
        return list(of.values())

    return propagator


def _options(part: Linear, of: dict[int, csp.Domain]) -> list[int]:
    terms = ([scale * v for v in of[x]] for x, scale in part.terms)
    return list(reduce(_sums, terms, {part.constant}))


class _Hiding(list[int]):
    """A domain as python-constraint's propagators expect it."""

    hideValue = list.remove


def borrowed(constraint: Constraint, scope: Sequence[int]) -> csp.Propagator:
    """The propagators of the python-constraint backend, which reason mostly on bounds."""
    theirs = list(propagators(constraint))

    def propagator(domains: list[csp.Domain]) -> list[csp.Domain]:
        copies = dict(zip(scope, map(_Hiding, domains)))
        decided = {x: domain[0] for x, domain in copies.items() if len(domain) == 1}
        if all(each(None, copies, decided) for each in theirs):
            return list(map(list, copies.values()))
        return [[] for _ in domains]

    return propagator
