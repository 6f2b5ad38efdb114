"""All-different as one constraint: keep just the values that some solution has."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import combinations
from random import Random
from string import ascii_uppercase

from bothways.core.plain import Instance, Solution
from bothways.puzzles.exercises.common import generator
from bothways.puzzles.exercises.common.exercise import exercise
from bothways.puzzles.exercises.common.instances import Assignment, Domains
from bothways.puzzles.exercises.common.narrowed import as_domains, missing_from, strays


def solution_with(x: str, a: int, domains: Mapping[str, Collection[int]]) -> Assignment | None:
    """Any solution in which x = a, by plain search."""
    others = sorted(domains.keys() - {x}, key=lambda y: (len(domains[y]), y))

    @cache
    def rest(taken: frozenset[int]) -> Assignment | None:
        if len(taken) == len(domains):
            return {}
        y = others[len(taken) - 1]
        for b in sorted({*domains[y]} - taken):
            if (found := rest(taken | {b})) is not None:
                return {y: b} | found
        return None

    found = rest(frozenset([a]))
    return None if found is None else dict(sorted((found | {x: a}).items()))


def hopeless(domains: Domains) -> list[tuple[str, int]]:
    return [(x, a) for x in domains for a in sorted(domains[x]) if not solution_with(x, a, domains)]


def is_pairwise_consistent(domains: Domains) -> bool:
    """Whether the value of each variable that has only one is gone from all the others."""
    return not any(
        min(len(one), len(other)) == 1 and one & other
        for one, other in combinations(domains.values(), 2)
    )


def is_bounds_consistent(domains: Domains) -> bool:
    """Whether each least and greatest value would be in a solution, if no domain had gaps."""
    ranks = sorted(set[int]().union(*domains.values()))
    # More of a gap than this cannot be used, and would only slow the search.
    near = {v + k for v in ranks for k in range(len(domains))}
    spans = {x: [v for v in near if min(d) <= v <= max(d)] for x, d in domains.items()}
    return all(solution_with(x, end(d), spans) for x, d in domains.items() for end in (min, max))


def level(left: Domains) -> str:
    pairwise = "arc consistency on each pair"
    match is_pairwise_consistent(left), is_bounds_consistent(left):
        case True, True:
            return f"reaches {pairwise} and bounds consistency, but not domain consistency"
        case True, False:
            return f"reaches {pairwise}, but not bounds consistency or domain consistency"
        case False, True:
            return f"reaches bounds consistency, but not {pairwise} or domain consistency"
    return f"does not reach even {pairwise}, or bounds consistency"


def check(solution: Solution, domains: Domains) -> str | None:
    if stray := strays(left := as_domains(solution), domains):
        return stray
    for x, a in missing_from(left, domains):
        if found := solution_with(x, a, domains):
            whole = ", ".join(f"{y} = {b}" for y, b in found.items())
            return f"a supported value was removed: {x} = {a} is in the solution {whole}"
    for x, a in hopeless(left):
        return (
            f"a value with no support was left: no solution has {x} = {a}. On this instance the "
            f"answer is sound, and {level(left)}"
        )
    return None


def random(rng: Random, size: int) -> Instance:
    """Some variables have just enough values between them, or now and then one too few."""
    n = 3 + size // 2
    names, values = rng.sample(ascii_uppercase[:n], n), rng.sample(range(n + 1), n + 1)
    domains, start = Domains(), 0
    while start < n:
        end = min(start + rng.choice([1, 2, 2, 3, 3]), n - 1) if start < n - 1 else n
        for at in range(start, end):  # the values of a block are no use to later ones
            own = {values[at], values[at + 1 if at + 1 < end else start]}
            domains[names[at]] = own | {*rng.sample(values[:end], rng.randint(0, min(end, 2)))}
        start = end
    domains[names[-1]] |= {rng.choice(values[: n - 1]), values[rng.choice([n - 1, n])]}
    if rng.random() < 0.15:
        domains[names[-1]] = {*rng.sample(values[: n - 1], 2)}
    return {"domains": domains}


def smaller(domains: Domains) -> Iterator[Instance]:
    """Also with the common values first, which closes gaps, and so shows the level more truly."""
    yield from generator.smaller(domains=domains)
    values = [a for domain in domains.values() for a in domain]
    order = sorted({*values}, key=lambda a: (-values.count(a), a))
    yield {"domains": {x: {*map(order.index, domain)} for x, domain in domains.items()}}


PUZZLE = exercise(
    "all-different",
    about="keep only the values with which all the variables can differ",
    check=check,
    random=random,
    smaller=smaller,
    examples=[
        "A=1,2 B=1,2 C=1..4 D=3",
        "A=0,2 B=0,2 C=0..3 D=1..4",  # a gap, which bounds do not see
        "A=0,1 B=0,1 C=0,1",
        "A=0,1 B=1,2 C=0,2 D=0..3",
    ],
)
