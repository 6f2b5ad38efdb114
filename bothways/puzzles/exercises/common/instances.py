"""An exercise's instance: its usual form, and its words on a command line.

It has `domains`, and it may have `constraints`, an `assignment` and a `variable`. The usual form is
sorted, so that a function meets the same order however the instance was written.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from bothways.core.errors import BadInput, brief
from bothways.core.plain import Instance
from bothways.formats.values import whole
from bothways.puzzles.exercises.common.relations import Relation, relation, table

Domains = dict[str, set[int]]
Constraints = dict[tuple[str, str], Relation]
Assignment = dict[str, int]

MOST_VARIABLES, MOST_VALUES, LARGEST = 12, 20, 999
NAME = r"\b(?!abs\b|in\b)[A-Za-z][A-Za-z0-9_]*"
CONSTRAINTS = "A<B, A!=B+1, A+B==4, abs(A-B)>1 or (A,B)in[(1,2),(2,1)]"


def usual_form(**given: Any) -> Instance:
    """The same parameters, checked and sorted, with each constraint in both directions."""
    domains = _domains(given["domains"])
    instance: dict[str, Any] = {"domains": domains}
    if "constraints" in given:
        instance["constraints"] = _constraints(given["constraints"], domains)
    if "assignment" in given:
        instance["assignment"] = _assignment(given["assignment"], domains, given.get("variable"))
    if "variable" in given:
        instance["variable"] = _known(given["variable"], domains)
    return instance


def from_words(words: Sequence[str], parameters: Collection[str]) -> dict[str, Any]:
    """A=1,2,3 or A=1..3 is a domain, A<B a constraint, A:=2 an assignment, and A the variable."""
    parts: dict[str, dict[Any, Any]] = {"domains": {}, "constraints": {}, "assignment": {}}
    variables = []
    for word in words:
        for part, key, value in _meaning(word.strip()):
            if part not in parameters:
                raise BadInput(f"{brief(word)}: this exercise has no {part}")
            if part == "variable":
                variables.append(key)
            elif key in parts[part] or (part == "constraints" and key[::-1] in parts[part]):
                what = "a pair has one constraint" if part == "constraints" else f"{key} has one"
                raise BadInput(f"{brief(word)} is one too many: {what} already")
            else:
                parts[part][key] = value
    given: dict[str, Any] = {part: parts[part] for part in parts if part in parameters}
    if "variable" in parameters:
        if len(variables) != 1:
            raise BadInput("say which variable it is about, once, with its name alone, such as A")
        given["variable"] = variables[0]
    return given


def as_words(domains: Domains, **rest: Any) -> list[str]:
    assignment = rest.get("assignment", {})
    words = [
        f"{x}{':=' if x in assignment else '='}{','.join(map(str, sorted(domains[x])))}"
        for x in domains
    ]
    words += [each.replace(" ", "") for each in spelled_out(rest.get("constraints", {}))]
    return [*words, rest["variable"]] if "variable" in rest else words


def spelled_out(constraints: Constraints) -> list[str]:
    """Each constraint once, with the names of its variables."""
    return [holds.between(x, y) for (x, y), holds in constraints.items() if x < y]


def clashes(domains: Domains, constraints: Constraints, x: str, a: int) -> list[tuple[str, int]]:
    """The values of other variables that x = a rules out."""
    return [
        (y, b)
        for (own, y), holds in constraints.items()
        if own == x
        for b in sorted(domains[y])
        if not holds(a, b)
    ]


def require_checked(domains: Domains, constraints: Constraints, assignment: Assignment) -> None:
    """As in a real search. So it does not matter whether a function looks at them again."""
    for x, a in assignment.items():
        for y, b in clashes(domains, constraints, x, a):
            raise BadInput(f"{x} = {a} rules out {y} = {b}, so that cannot still be in its domain")


def _meaning(word: str) -> Iterator[tuple[str, Any, Any]]:
    """What the word adds to which part of the instance."""
    if re.fullmatch(NAME, word):
        yield "variable", word, None
    elif found := re.fullmatch(rf"({NAME})\s*:=(.*)", word):
        yield "assignment", found[1], (value := _value(found[2], found[1]))
        yield "domains", found[1], [value]
    elif found := re.fullmatch(rf"({NAME})\s*=([-0-9.,\s]*)", word):
        yield "domains", found[1], [v for each in found[2].split(",") for v in _run(each, found[1])]
    elif len(names := re.findall(NAME, word)) == 2:
        letters = iter("ab")
        text = re.sub(r"(?<![<>=!])=(?!=)", "==", re.sub(NAME, lambda _: next(letters), word))
        yield "constraints", tuple(names), _relation(text, word)
    else:
        raise BadInput(f"{brief(word)} is neither a domain like A=1,2,3 nor a constraint like A<B")


def _run(text: str, x: str) -> range:
    first, dots, last = text.partition("..")
    return range(_value(first, x), _value(last if dots else first, x) + 1)


def _value(value: Any, x: str) -> int:
    return whole(value, f"a value of {x}", -LARGEST, LARGEST)


def _relation(text: str, written: str) -> Relation:
    try:
        return relation(text)
    except ValueError:
        raise BadInput(f"{brief(written)} is not a constraint like {CONSTRAINTS}") from None


def _entries(given: Any, what: str) -> dict[Any, Any]:
    try:
        return dict(given)
    except (TypeError, ValueError):
        raise BadInput(f"`{what}` must be a dict, not {brief(given)}") from None


def _known(name: object, domains: Domains) -> str:
    if not isinstance(name, str) or name not in domains:
        raise BadInput(f"{brief(name)} has no domain; the variables are {', '.join(domains)}")
    return name


def _domains(given: Any) -> Domains:
    domains = _entries(given, "domains")
    if not 1 <= len(domains) <= MOST_VARIABLES:
        raise BadInput(f"give domains, such as A=1,2,3, for 1 to {MOST_VARIABLES} variables")
    for x, domain in domains.items():
        if not (isinstance(x, str) and re.fullmatch(NAME, x)):
            raise BadInput(f"a variable needs a name like A or x1, not {brief(x)}")
        is_values = isinstance(domain, Collection) and not isinstance(domain, str | Mapping)
        if not (is_values and 1 <= len(domain) <= MOST_VALUES):
            raise BadInput(f"the domain of {x} must be a set of 1 to {MOST_VALUES} whole numbers")
    return {x: {*sorted(_value(v, x) for v in domains[x])} for x in sorted(domains)}


def _constraints(given: Any, domains: Domains) -> Constraints:
    constraints = Constraints()
    for key, holds in _entries(given, "constraints").items():
        names = re.findall(NAME, key) if isinstance(key, str) else key  # JSON's keys are strings
        if not (isinstance(names, Sequence) and len(names) == len({*names}) == 2):
            raise BadInput(f"a constraint is on two different variables, not on {brief(key)}")
        x, y = (_known(name, domains) for name in names)
        pairs = [*product(domains[x], domains[y])]
        if callable(holds) and not isinstance(holds, str):
            holds = table(pair for pair in pairs if holds(*pair))
        holds = _relation(str(holds), str(holds))
        known = constraints.setdefault((x, y), holds)
        if any(known(*pair) != holds(*pair) for pair in pairs):
            raise BadInput(f"the constraints on ({x}, {y}) and on ({y}, {x}) do not say the same")
        constraints[y, x] = known.mirrored()
    return dict(sorted(constraints.items()))


def _assignment(given: Any, domains: Domains, latest: object) -> Assignment:
    assignment = {
        _known(x, domains): _value(v, x) for x, v in _entries(given, "assignment").items()
    }
    for x, value in assignment.items():
        if domains[x] != {value}:
            raise BadInput(f"{x} is assigned, so its domain must hold only {value}")
    return {x: assignment[x] for x in sorted(assignment, key=lambda x: (x == latest, x))}
