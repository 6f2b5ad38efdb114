"""Which variable comes next, which of its values comes first, and a solver that uses both."""

from collections.abc import Callable, Iterator

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Callable[[int, int], bool]]
Assignment = dict[str, int]


def mrv(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    sizes = {x: len(domains[x]) for x in domains if x not in assignment}
    return min(sizes, key=lambda x: sizes[x])


def most_values(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    sizes = {x: len(domains[x]) for x in domains if x not in assignment}
    return max(sizes, key=lambda x: sizes[x])


def after(domains: Domains, constraints: Constraints, variable: str, value: int) -> Domains:
    """The domains that forward checking leaves after this choice, as a new dict."""
    narrowed = {
        y: {b for b in domains[y] if holds(value, b)}
        for (x, y), holds in constraints.items()
        if x == variable
    }
    return domains | narrowed | {variable: {value}}


def lcv(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> list[int]:
    def values_left(value: int) -> int:
        return sum(len(left) for left in after(domains, constraints, variable, value).values())

    return sorted(sorted(domains[variable]), key=values_left, reverse=True)


def csp(domains: Domains, constraints: Constraints) -> Iterator[Assignment]:
    def extend(domains: Domains, assignment: Assignment) -> Iterator[Assignment]:
        if len(assignment) == len(domains):
            yield assignment
            return
        variable = mrv(domains, constraints, assignment)
        for value in lcv(domains, constraints, assignment, variable):
            left = after(domains, constraints, variable, value)
            if all(left.values()):
                yield from extend(left, assignment | {variable: value})

    return extend(domains, {})
