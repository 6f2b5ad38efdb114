"""Arc consistency: the largest domains in which each value has a support in every neighbour."""

from random import Random

from bothways.core.plain import Instance, Solution
from bothways.puzzles.exercises.common.exercise import exercise
from bothways.puzzles.exercises.common.generator import most_telling, network
from bothways.puzzles.exercises.common.instances import Constraints, Domains
from bothways.puzzles.exercises.common.narrowed import as_domains, braces, missing_from, strays


def unsupported(domains: Domains, constraints: Constraints) -> list[tuple[str, int, str]]:
    """Each value that has no support, with its variable before it and the neighbour after."""
    return [
        (x, a, y)
        for (x, y), holds in constraints.items()
        for a in sorted(domains[x])
        if not any(holds(a, b) for b in domains[y])
    ]


def closure(domains: Domains, constraints: Constraints) -> tuple[Domains, int]:
    """What is left when no more can be removed, and how many rounds of removals that takes."""
    left, rounds = {x: set(domain) for x, domain in domains.items()}, 0
    while all(left.values()) and (doomed := unsupported(left, constraints)):
        rounds += 1
        for x, a, _ in doomed:
            left[x].discard(a)
    return left, rounds


def check(solution: Solution, domains: Domains, constraints: Constraints) -> str | None:
    if stray := strays(left := as_domains(solution), domains):
        return stray
    right, _ = closure(domains, constraints)
    for x, a in missing_from(left, right) if all(right.values()) else ():
        supports = [
            f"{y} = {min(b for b in right[y] if holds(a, b))}"
            for (own, y), holds in constraints.items()
            if own == x
        ]
        why = f"is supported by {' and '.join(supports)}" if supports else "has no constraint"
        return f"a supported value was removed: {x} = {a} {why}"
    for x, a, y in unsupported(left, constraints):
        holds = constraints[x, y]
        lost = {b for b in domains[y] if holds(a, b)}
        since = f". It lost its support when {y} lost {braces(lost)}" if lost else ""
        return (
            f"a value with no support was left: with {x} = {a}, no value of {y} in "
            f"{braces(left[y])} satisfies {holds.between(x, y)}{since}"
        )
    return None


def random(rng: Random, size: int) -> Instance:
    """One in which removals lead to others, for many rounds."""
    solvable = rng.random() < 0.8

    def draw() -> Instance:
        domains, constraints, _ = network(rng, size, solvable)
        return {"domains": domains, "constraints": constraints}

    def merit(domains: Domains, constraints: Constraints) -> int:
        left, rounds = closure(domains, constraints)
        return rounds if all(left.values()) == solvable else 0

    return most_telling(draw, merit)


PUZZLE = exercise(
    "arc-consistency",
    about="remove every value that has no support, as AC-3 does",
    check=check,
    random=random,
    examples=[
        'A=1..4 B=1..4 C=1..4 "A<B" "B<C"',
        'A=0,1 B=0,1 C=0,1 "A!=B" "A!=C" "B!=C"',  # consistent, although it has no solution
        'A=0,1 B=0,1 C=0..2 "A<B"',
        'A=0..2 B=0..2 C=0..2 "A<B" "B<C" "C<A"',
    ],
)
