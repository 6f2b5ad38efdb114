"""The usual mistakes in the parts of a solver, each after a right answer.

Try one:   python compare.py check arc-consistency examples/exercise_mistakes.py:never_requeues
"""

from collections.abc import Callable, Iterator
from itertools import permutations

Test = Callable[[int, int], bool]
Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Test]
Assignment = dict[str, int]

# arc-consistency


def revise(domains: Domains, x: str, y: str, holds: Test) -> bool:
    """Remove each value of x that has no support in y, and say whether there was any."""
    doomed = {a for a in domains[x] if not any(holds(a, b) for b in domains[y])}
    domains[x] -= doomed
    return bool(doomed)


def arc_consistency(domains: Domains, constraints: Constraints) -> Domains:
    queue = list(constraints)
    while queue:
        x, y = queue.pop(0)
        if revise(domains, x, y, constraints[x, y]):
            queue += [(z, own) for z, own in constraints if own == x and z != y]
    return domains


def never_requeues(domains: Domains, constraints: Constraints) -> Domains:
    for (x, y), holds in constraints.items():
        revise(domains, x, y, holds)
    return domains


def requeues_the_wrong_arcs(domains: Domains, constraints: Constraints) -> Domains:
    queue = list(constraints)
    while queue:
        x, y = queue.pop(0)
        if revise(domains, x, y, constraints[x, y]):
            queue += [(own, z) for own, z in constraints if own == x and z != y]  # not (z, x)
    return domains


def swaps_the_arguments(domains: Domains, constraints: Constraints) -> Domains:
    return arc_consistency(domains, {(x, y): constraints[y, x] for x, y in constraints})


def infers_nothing(domains: Domains, constraints: Constraints) -> bool:
    return True


# forward-checking


def forward_checking(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Domains:
    for (y, x), holds in constraints.items():
        if x == variable:
            revise(domains, y, x, holds)
    return domains


def does_too_much(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Domains:
    return arc_consistency(domains, constraints)


def assumes_all_differ(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Domains:
    for x, y in constraints:
        if x == variable and y not in assignment:
            domains[y].discard(assignment[variable])
    return domains


def checks_nothing(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> Domains:
    return domains


# all-different


def all_different(domains: Domains) -> Domains:
    """Right, but slow: a matching does it without trying every solution."""
    solutions: list[tuple[int, ...]] = [()]
    for domain in domains.values():
        solutions = [(*taken, a) for taken in solutions for a in domain if a not in taken]
    return {x: {solution[at] for solution in solutions} for at, x in enumerate(domains)}


def only_pairs(domains: Domains) -> Domains:
    return arc_consistency(domains, dict.fromkeys(permutations(domains, 2), lambda a, b: a != b))


def only_bounds(domains: Domains) -> Domains:
    while only_pairs(domains) and all(domains.values()):
        spans = all_different({x: {*range(min(d), max(d) + 1)} for x, d in domains.items()})
        ends = [(x, a) for x, d in domains.items() for a in (min(d), max(d)) if a not in spans[x]]
        if not ends:
            break
        for x, a in ends:
            domains[x].discard(a)
    return domains


# mrv


def mrv(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    return min((x for x in domains if x not in assignment), key=lambda x: len(domains[x]))


def most_values(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    return max((x for x in domains if x not in assignment), key=lambda x: len(domains[x]))


def picks_an_assigned_variable(
    domains: Domains, constraints: Constraints, assignment: Assignment
) -> str:
    return min(domains, key=lambda x: len(domains[x]))


def first_open_variable(domains: Domains, constraints: Constraints, assignment: Assignment) -> str:
    return next(x for x in domains if x not in assignment)


# lcv


def lcv(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> list[int]:
    def ruled_out(a: int) -> int:
        arcs = [(y, holds) for (x, y), holds in constraints.items() if x == variable]
        return sum(not holds(a, b) for y, holds in arcs for b in domains[y])

    return sorted(domains[variable], key=ruled_out)


def most_constraining_first(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> list[int]:
    return lcv(domains, constraints, assignment, variable)[::-1]


def in_increasing_order(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> list[int]:
    return sorted(domains[variable])


# csp


def csp(domains: Domains, constraints: Constraints) -> Iterator[Assignment]:
    def extend(assignment: Assignment) -> Iterator[Assignment]:
        if len(assignment) == len(domains):
            yield assignment
            return
        x = mrv(domains, constraints, assignment)
        for a in domains[x]:
            if all(constraints[x, y](a, b) for y, b in assignment.items() if (x, y) in constraints):
                yield from extend(assignment | {x: a})

    return extend({})


def stops_at_the_first(domains: Domains, constraints: Constraints) -> list[Assignment]:
    return list(csp(domains, constraints))[:1]


def tests_backwards(domains: Domains, constraints: Constraints) -> Iterator[Assignment]:
    return csp(domains, {(x, y): constraints[y, x] for x, y in constraints})
