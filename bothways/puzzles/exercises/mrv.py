"""Minimum remaining values: choose an open variable that has the fewest."""

from random import Random

from bothways.core.errors import BadInput, Misshapen
from bothways.core.plain import Instance, Solution
from bothways.puzzles.exercises.common import narrowed
from bothways.puzzles.exercises.common.exercise import exercise
from bothways.puzzles.exercises.common.generator import midway, most_telling
from bothways.puzzles.exercises.common.instances import (
    Assignment,
    Constraints,
    Domains,
    require_checked,
)
from bothways.text.phrases import counted

SHAPE = "one variable, like 'A'"


def require(domains: Domains, constraints: Constraints, assignment: Assignment) -> None:
    if len(assignment) == len(domains):
        raise BadInput("every variable is assigned, so there is none to choose")
    require_checked(domains, constraints, assignment)


def tightest(domains: Domains, assignment: Assignment) -> list[str]:
    sizes = {x: len(domain) for x, domain in domains.items() if x not in assignment}
    return [x for x in sizes if sizes[x] == min(sizes.values())]


def canonical(
    solution: Solution, domains: Domains, constraints: Constraints, assignment: Assignment
) -> Solution:
    """The first of those that tie stands for them all."""
    tied = tightest(domains, assignment)
    return tied[0] if solution in tied else solution


def check(
    solution: Solution, domains: Domains, constraints: Constraints, assignment: Assignment
) -> str | None:
    if not isinstance(solution, str) or solution not in domains:
        raise Misshapen(f"expected {SHAPE}")
    if solution in assignment:
        return f"that variable is not open: {solution} is already assigned"
    if solution in (tied := tightest(domains, assignment)):
        return None
    return (
        f"that variable was not the tightest: {solution} has "
        f"{counted(len(domains[solution]), 'value')}, and {tied[0]} has {len(domains[tied[0]])}"
    )


def draw(solution: Solution, domains: Domains, **rest: Assignment) -> str:
    if solution == ():
        return narrowed.draw(solution, domains, **rest)
    return narrowed.rows(domains, domains, {solution: "chosen"})


def random(rng: Random, size: int) -> Instance:
    """One in which few variables are right, and the first open one is not among them."""

    def merit(domains: Domains, constraints: Constraints, assignment: Assignment) -> int:
        tied, first = tightest(domains, assignment), min(domains.keys() - assignment)
        return 2 * (first not in tied) + (len(tied) <= 2) + (len(domains[tied[0]]) > 1)

    parameters = ("domains", "constraints", "assignment")
    return most_telling(lambda: dict(zip(parameters, midway(rng, size))), merit)


PUZZLE = exercise(
    "mrv",
    about="choose an open variable with the fewest values left",
    check=check,
    gives="one",
    shape=SHAPE,
    draw=draw,
    require=require,
    canonical=canonical,
    random=random,
    examples=[
        'A:=1 B=2..4 C=2,3 "A<B" "B!=C"',
        "A=0,1 B=0 C:=1",  # a variable with one value is still open
        'A=0..2 B=0,1 C=1,2 "A!=C"',
    ],
)
