"""An answer that is a dict of domains: what any such answer must obey, and its drawing."""

from typing import Any

from bothways.core.errors import Misshapen, brief
from bothways.core.plain import Solution
from bothways.puzzles.exercises.common.instances import Domains, spelled_out

SHAPE = "the narrowed domains, like {'A': {1, 2}, 'B': {3}}"


def as_domains(solution: Solution) -> Domains:
    try:
        return {x: set(values) for x, values in dict(solution).items()}
    except (TypeError, ValueError):
        raise Misshapen(f"expected {SHAPE}") from None


def strays(left: Domains, domains: Domains) -> str | None:
    """Why these are not the same variables, each with some of its values."""
    for x in left:
        if x not in domains:
            return f"there is no variable {brief(x)}"
        for value in left[x] - domains[x]:
            return f"a value was added: {brief(value)} was not in the domain of {x}"
    return next((f"the domain of {x} is missing" for x in domains if x not in left), None)


def missing_from(fewer: Domains, domains: Domains) -> list[tuple[str, int]]:
    return [(x, value) for x in domains for value in sorted(domains[x] - fewer[x])]


def braces(values: set[int]) -> str:
    return "{" + ", ".join(map(str, sorted(values))) + "}"


def draw(solution: Solution, domains: Domains, **rest: Any) -> str:
    """A row for each variable, with an x for each value that is gone. No answer is the instance."""
    if solution == ():
        constraints = spelled_out(rest.get("constraints", {}))
        return "\n".join([rows(domains, domains, _roles(**rest)), *constraints])
    return rows(as_domains(solution), domains, {})


def rows(left: Domains, domains: Domains, remarks: dict[str, str]) -> str:
    values = sorted(set[int]().union(*domains.values()))
    wide, names = max(len(str(value)) for value in values), max(map(len, domains))

    def row(x: str) -> str:
        cells = (v if v in left.get(x, ()) else "x" if v in domains[x] else "." for v in values)
        return f"{x:<{names}} | {' '.join(f'{c:>{wide}}' for c in cells)}  {remarks.get(x, '')}"

    return "\n".join(row(x).rstrip() for x in domains)


def _roles(assignment: Any = (), variable: str = "", **_: Any) -> dict[str, str]:
    own = "just assigned" if variable in assignment else "to be ordered"
    return dict.fromkeys(assignment, "assigned") | {variable: own}
