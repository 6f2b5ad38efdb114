"""Least constraining value: order a variable's values by how many others each rules out."""

from itertools import pairwise
from random import Random
from typing import Any

from bothways.core.errors import BadInput, Misshapen
from bothways.core.plain import Instance, Solution
from bothways.puzzles.common.shapes import numbers
from bothways.puzzles.exercises.common import narrowed
from bothways.puzzles.exercises.common.exercise import exercise
from bothways.puzzles.exercises.common.generator import midway, most_telling
from bothways.puzzles.exercises.common.instances import (
    Assignment,
    Constraints,
    Domains,
    clashes,
    require_checked,
)
from bothways.text.phrases import counted

SHAPE = "a list of the variable's values, like [3, 1, 2]"


def costs(domains: Domains, constraints: Constraints, variable: str, **_: Any) -> dict[int, int]:
    return {a: len(clashes(domains, constraints, variable, a)) for a in sorted(domains[variable])}


def emptied(domains: Domains, constraints: Constraints, x: str, a: int) -> list[str]:
    losers = [y for y, _ in clashes(domains, constraints, x, a)]
    return [y for y in domains if losers.count(y) == len(domains[y])]


def require(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> None:
    if variable in assignment:
        raise BadInput(f"{variable} is assigned, so it has no values to order")
    require_checked(domains, constraints, assignment)
    for a in sorted(domains[variable]):
        for y in emptied(domains, constraints, variable, a):
            raise BadInput(
                f"{variable} = {a} leaves {y} no value. Some solvers put such a value last and "
                "others only count what it rules out, so leave it out of the domain"
            )


def canonical(solution: Solution, **instance: Any) -> Solution:
    """The right order with its ties in increasing order stands for every right order."""
    cost = costs(**instance)
    return solution if check(solution, **instance) else tuple(sorted(cost, key=cost.__getitem__))


def check(
    solution: Solution,
    domains: Domains,
    constraints: Constraints,
    assignment: Assignment,
    variable: str,
) -> str | None:
    if not (isinstance(solution, tuple) and numbers(solution, len(solution))):
        raise Misshapen(f"expected {SHAPE}")
    cost = costs(domains, constraints, variable)
    if sorted(solution) != [*cost]:
        return f"it must list each value of {variable} once: {narrowed.braces(domains[variable])}"
    for a, b in pairwise(solution):
        if cost[a] > cost[b]:
            return (
                f"a more constraining value came first: {variable} = {a} rules out "
                f"{counted(cost[a], 'value')} of its neighbours, and {variable} = {b} rules out "
                f"{cost[b]}"
            )
    return None


def draw(solution: Solution, **instance: Any) -> str:
    if solution == ():
        return narrowed.draw(solution, **instance)
    domains, x = instance["domains"], instance["variable"]

    def row(a: int) -> str:
        doomed = clashes(domains, instance["constraints"], x, a)
        return f"{x} = {a} rules out {', '.join(f'{y} = {b}' for y, b in doomed) or 'nothing'}"

    return "\n".join(row(a) for a in solution if a in domains[x])


def random(rng: Random, size: int) -> Instance:
    """One with several different costs, which neither rise nor fall with the values."""

    def draw_one() -> Instance:
        domains, constraints, assignment = midway(rng, size)
        still_open = [x for x in domains if x not in assignment]
        x = max(still_open, key=lambda x: sum((x, y) in constraints for y in still_open))
        everything = sorted(set[int]().union(*domains.values()))
        domains[x] = {a for a in everything if not emptied(domains, constraints, x, a)}
        return {
            "domains": domains,
            "constraints": constraints,
            "assignment": assignment,
            "variable": x,
        }

    def merit(**instance: Any) -> int:
        cost = [*costs(**instance).values()]
        return 2 * (cost != sorted(cost)) + (cost != sorted(cost)[::-1]) + min(len({*cost}), 3)

    return most_telling(draw_one, merit)


PUZZLE = exercise(
    "lcv",
    about="order a variable's values, the least constraining first",
    check=check,
    gives="one",
    shape=SHAPE,
    draw=draw,
    require=require,
    canonical=canonical,
    random=random,
    easiest="A=0,1 B=0,1 A",
    examples=[
        'A=1..3 B=0..3 C=2,3 "A>B" "A!=C" A',
        'A=0..2 B=0..3 C=0,1 D=0,1 "A<B" "A!=C" "A!=D" A',
    ],
)
