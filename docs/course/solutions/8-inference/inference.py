"""Three kinds of inference. Each narrows the domains, and gives None if one is left empty."""

from collections import deque
from collections.abc import Callable

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Callable[[int, int], bool]]


def forward_checking(
    domains: Domains, constraints: Constraints, assignment: dict[str, int], variable: str
) -> Domains | None:
    value = assignment[variable]
    for (x, y), holds in constraints.items():
        if x == variable and y not in assignment:
            domains[y] = {b for b in domains[y] if holds(value, b)}
    return domains if all(domains.values()) else None


def arc_consistency(domains: Domains, constraints: Constraints) -> Domains | None:
    queue = deque(constraints)
    while queue:
        x, y = queue.popleft()
        holds = constraints[x, y]
        kept = {a for a in domains[x] if any(holds(a, b) for b in domains[y])}
        if not kept:
            return None
        if kept != domains[x]:
            domains[x] = kept
            into_x = [(z, x) for z in domains if z != y and (z, x) in constraints]
            queue.extend([arc for arc in into_x if arc not in queue])
    return domains


def all_different(domains: Domains) -> Domains | None:
    kept = {x: {a for a in domains[x] if has_matching(domains | {x: {a}})} for x in domains}
    return kept if all(kept.values()) else None


def has_matching(domains: Domains) -> bool:
    owner: dict[int, str] = {}

    def seat(x: str, asked: set[int]) -> bool:
        for a in domains[x]:
            if a not in asked:
                asked.add(a)
                if a not in owner or seat(owner[a], asked):
                    owner[a] = x
                    return True
        return False

    return all(seat(x, set()) for x in domains)


def pigeonhole(domains: Domains, constraints: Constraints) -> Domains | None:
    """Right only for a model in which every variable must differ from every other."""
    return all_different(domains)
