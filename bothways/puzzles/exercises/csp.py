"""A whole solver: every assignment of all the variables that satisfies each constraint."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from bothways.core.errors import Misshapen, brief
from bothways.core.plain import Instance, Solution
from bothways.puzzles.exercises.common import narrowed
from bothways.puzzles.exercises.common.exercise import exercise
from bothways.puzzles.exercises.common.generator import network
from bothways.puzzles.exercises.common.instances import Assignment, Constraints, Domains

SHAPE = "a dict of each variable's value, like {'A': 1, 'B': 3}"
MOST_SOLUTIONS = 50  # of a random instance


def check(solution: Solution, domains: Domains, constraints: Constraints) -> str | None:
    try:
        values = dict(solution)
    except (TypeError, ValueError):
        raise Misshapen(f"expected {SHAPE}") from None
    for x, value in values.items():
        if x not in domains:
            return f"there is no variable {brief(x)}"
        if value not in domains[x]:
            return f"{brief(value)} is not in the domain of {x}"
    for x in domains:
        if x not in values:
            return f"{x} has no value"
    for (x, y), holds in constraints.items():
        if not holds(values[x], values[y]):
            return f"{x} = {values[x]} and {y} = {values[y]} break {holds.between(x, y)}"
    return None


def draw(solution: Solution, **instance: Any) -> str:
    return narrowed.draw(tuple((x, {a}) for x, a in dict(solution).items()), **instance)


def random(rng: Random, size: int) -> Instance:
    """Loose networks have thousands of solutions, which are slow to list and show nothing more."""
    solvable = rng.random() < 0.85
    while True:
        domains, constraints, _ = network(rng, size, solvable)
        if not any(islice(_solutions(domains, constraints, {}), MOST_SOLUTIONS, None)):
            return {"domains": domains, "constraints": constraints}


def _solutions(
    domains: Domains, constraints: Constraints, so_far: Assignment
) -> Iterator[Solution]:
    if len(so_far) == len(domains):
        yield so_far
        return
    x = [*domains][len(so_far)]
    for a in domains[x]:
        if all(constraints[x, y](a, b) for y, b in so_far.items() if (x, y) in constraints):
            yield from _solutions(domains, constraints, so_far | {x: a})


PUZZLE = exercise(
    "csp",
    about="find every solution of a problem with constraints on pairs",
    check=check,
    gives="solutions",
    shape=SHAPE,
    draw=draw,
    random=random,
    examples=[
        'A=1..4 B=1..4 C=1..4 "A<B" "B<C"',
        'A=0,1 B=0,1 C=0,1 "A!=B" "A!=C" "B!=C"',  # arc consistent, but it has no solution
        'A=0 B=0,1 C=0,1 "A<B"',
        'A=0 B=0 "A!=B"',
    ],
)
