"""A right answer to starter.py, for the teacher."""

from collections import deque
from collections.abc import Callable, Iterator

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Callable[[int, int], bool]]
Assignment = dict[str, int]


def forward_check(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Domains | None:
    for y in neighbours(constraints, variable):
        domains[y] = supported(domains, constraints, y, variable)
    return domains if all(domains.values()) else None


def ac3(domains: Domains, constraints: Constraints) -> Domains | None:
    arcs = deque(constraints)
    while arcs:
        x, y = arcs.popleft()
        if (left := supported(domains, constraints, x, y)) != domains[x]:
            if not left:
                return None
            domains[x] = left
            arcs.extend((z, x) for z in neighbours(constraints, x) if z != y)
    return domains


def select_variable(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    return min(sorted(domains.keys() - assignment), key=lambda x: len(domains[x]))


def order_values(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> list[int]:
    rivals = [(y, b) for y in neighbours(constraints, variable) for b in domains[y]]
    costs = {
        a: sum(not constraints[variable, y](a, b) for y, b in rivals) for a in domains[variable]
    }
    return sorted(costs, key=costs.__getitem__)


def solve(domains: Domains, constraints: Constraints) -> Iterator[Assignment]:
    """Backtracking that maintains arc consistency."""

    def search(before: Domains, assignment: Assignment) -> Iterator[Assignment]:
        if (after := ac3(dict(before), constraints)) is None:
            return
        if len(assignment) == len(after):
            yield assignment
            return
        x = select_variable(after, constraints, assignment)
        for a in order_values(after, constraints, assignment, x):
            yield from search(after | {x: {a}}, assignment | {x: a})

    return search(domains, {})


def neighbours(constraints: Constraints, variable: str) -> list[str]:
    return [y for x, y in constraints if x == variable]


def supported(domains: Domains, constraints: Constraints, x: str, y: str) -> set[int]:
    """The values of x that go with some value of y."""
    return {a for a in domains[x] if any(constraints[x, y](a, b) for b in domains[y])}
