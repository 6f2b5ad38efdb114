"""Random instances, and smaller versions of an instance."""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from string import ascii_uppercase
from typing import Any

from bothways.core.plain import Instance
from bothways.puzzles.exercises.common.instances import (
    Assignment,
    Constraints,
    Domains,
    clashes,
)
from bothways.puzzles.exercises.common.relations import COMPARISONS, Relation, relation

TRIES = 12  # of which `most_telling` takes one


def network(
    rng: Random, size: int, solvable: bool = True
) -> tuple[Domains, Constraints, Assignment]:
    """Up to eight variables, and the values of a solution, if it is to be `solvable`.

    Many constraints are asymmetric, and they form long paths in no particular order.
    """
    names, width = ascii_uppercase[: 3 + size // 2], 3 + (size + 1) // 3
    domains = {x: set(rng.sample(range(width + 1), rng.randint(2, width))) for x in names}
    planted = {x: rng.choice(sorted(domains[x])) for x in names}
    path = rng.sample(names, len(names))
    pairs = [(x, rng.choice(path[max(at - 2, 0) : at])) for at, x in enumerate(path) if at]
    pairs += rng.sample([*combinations(names, 2)], rng.randint(0, len(names) // 2))
    constraints = Constraints()
    for x, y in pairs:
        holds = _relation(rng, width)
        while solvable and not holds(planted[x], planted[y]):
            holds = _relation(rng, width)
        constraints[x, y], constraints[y, x] = holds, holds.mirrored()
    return domains, dict(sorted(constraints.items())), planted


def midway(rng: Random, size: int) -> tuple[Domains, Constraints, Assignment]:
    """A node of a search with forward checking, at which at least three variables are open."""
    domains, constraints, planted = network(rng, size + 1)
    chosen = rng.sample(sorted(domains), rng.randint(1, (len(domains) - 2) // 2))
    for x in chosen:
        domains[x] = {planted[x]}
        for y, b in clashes(domains, constraints, x, planted[x]):
            domains[y].remove(b)
    return domains, constraints, {x: planted[x] for x in chosen}


def most_telling(draw: Callable[[], Instance], merit: Callable[..., float]) -> Instance:
    """Most random instances can be answered by luck, so take the best of several."""
    return max((draw() for _ in range(TRIES)), key=lambda instance: merit(**instance))


def smaller(**instance: Any) -> Iterator[Instance]:
    """Without a variable, a constraint or a value. Validation refuses those that are illegal."""
    domains, constraints = instance["domains"], instance.get("constraints", {})
    for x in domains:
        yield {name: _without(x, part) for name, part in instance.items()}
    for x, y in constraints:
        if x < y:
            others = {arc: holds for arc, holds in constraints.items() if {*arc} != {x, y}}
            yield instance | {"constraints": others}
    for x, domain in domains.items():
        for value in sorted(domain, reverse=True):
            yield instance | {"domains": domains | {x: domain - {value}}}


def _without(x: str, part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    return {k: v for k, v in part.items() if x not in (k if isinstance(k, tuple) else [k])}


def _relation(rng: Random, width: int) -> Relation:
    sign = rng.choice([*COMPARISONS, "<", ">", "!="])
    forms = [
        f"a {sign} b",
        f"a {sign} b {rng.choice([-2, -1, 1, 2]):+}",
        f"a + b {sign} {rng.randint(width - 1, width + 1)}",
        f"abs(a - b) {sign} {rng.randint(1, 2)}",
    ]
    return relation(rng.choices(forms, weights=(4, 3, 1, 1))[0])
