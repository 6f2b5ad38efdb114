"""Functions to plug into the textbook solver, as docs/textbook.md shows."""

from collections.abc import Callable

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Callable[[int, int], bool]]
Assignment = dict[str, int]


def forward(domains: Domains, constraints: Constraints, assignment: Assignment, x: str) -> Domains:
    """Keep the values of x's neighbours that go with its value."""
    for y in domains:
        if allows := constraints.get((x, y)):
            domains[y] = {b for b in domains[y] if allows(assignment[x], b)}
    return domains


def hasty(domains: Domains, constraints: Constraints) -> Domains:
    """A wrong arc consistency: it looks for a support only among the two lowest values."""
    for (x, y), allows in constraints.items():
        lowest = sorted(domains[y])[:2]
        domains[x] = {a for a in domains[x] if any(allows(a, b) for b in lowest)}
    return domains


def fewest(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    return min((x for x in domains if x not in assignment), key=lambda x: len(domains[x]))
