"""Forward checking: remove the neighbours' values that clash with a new assignment, and no more."""

from random import Random

from bothways.core.errors import BadInput
from bothways.core.plain import Instance, Solution
from bothways.puzzles.exercises.common.exercise import exercise
from bothways.puzzles.exercises.common.generator import midway, most_telling
from bothways.puzzles.exercises.common.instances import (
    Assignment,
    Constraints,
    Domains,
    clashes,
    require_checked,
)
from bothways.puzzles.exercises.common.narrowed import as_domains, missing_from, strays

NO_MORE = "Forward checking removes only the values that clash with the latest assignment"


def require(
    domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
) -> None:
    if variable not in assignment:
        raise BadInput(f"{variable} has just been assigned, so give its value, as in {variable}:=1")
    require_checked(domains, constraints, {x: a for x, a in assignment.items() if x != variable})


def check(
    solution: Solution,
    domains: Domains,
    constraints: Constraints,
    assignment: Assignment,
    variable: str,
) -> str | None:
    if stray := strays(left := as_domains(solution), domains):
        return stray
    choice = f"{variable} = {assignment[variable]}"
    doomed = clashes(domains, constraints, variable, assignment[variable])
    for y, b in missing_from(left, domains):
        if (y, b) not in doomed:
            why = f"agrees with {choice}"
            if (variable, y) not in constraints:
                why = f"is not tied to {choice} by any constraint"
            return f"a supported value was removed: {y} = {b} {why}. {NO_MORE}"
    for y, b in doomed:
        if b in left[y]:
            rule = constraints[variable, y].between(variable, y)
            return f"a value with no support was left: {y} = {b} breaks {rule}, since {choice}"
    return None


def random(rng: Random, size: int) -> Instance:
    """One in which several neighbours lose values, and arc consistency would remove more."""
    may_fail = rng.random() < 0.2

    def draw() -> Instance:
        domains, constraints, assignment = midway(rng, size)
        x = rng.choice([x for x in domains if x not in assignment])
        a = rng.choice(sorted(domains[x]))
        return {
            "domains": domains | {x: {a}},
            "constraints": constraints,
            "assignment": assignment | {x: a},
            "variable": x,
        }

    def merit(
        domains: Domains, constraints: Constraints, assignment: Assignment, variable: str
    ) -> int:
        doomed = clashes(domains, constraints, variable, assignment[variable])
        left = {y: {b for b in domains[y] if (y, b) not in doomed} for y in domains}
        if not all(left.values()):
            return 9 if may_fail else 0
        narrowed = {y for y, _ in doomed}
        goes_on = any(
            not any(holds(a, b) for b in left[y])
            for (x, y), holds in constraints.items()
            for a in left[x]
            if y in narrowed
        )
        return min(len(narrowed), 2) + 2 * goes_on

    return most_telling(draw, merit)


PUZZLE = exercise(
    "forward-checking",
    about="remove the values that clash with the latest assignment",
    check=check,
    gives_up=f"{NO_MORE}.",
    require=require,
    random=random,
    easiest="A:=0 B=0,1 A",
    examples=[
        'A:=1 B=0..3 C=0..3 "A<B" "B<C" A',
        'A=0,1 B:=0 C=0,1 "A!=B" "A!=C" B',  # A is left with one value, but is not assigned
        'A:=1 B=0,1 "A<B" A',
    ],
)
