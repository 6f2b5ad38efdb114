"""The whole text: includes, predicates, variables, constraints, the goal and the output."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from bothways.model.form import Form, Objective
from bothways.model.form.expressions import Linear, negated
from bothways.model.minizinc.page import Page, domain, span
from bothways.model.minizinc.predicates import PREDICATES
from bothways.model.minizinc.rules import written

WIDTH = 100

LARGEST_WEIGHT = 2**31  # of a floating objective that is written in whole numbers


def as_minizinc(form: Form, shown: Sequence[int] | None = None, title: str = "") -> str:
    """A model that prints the `shown` variables, or all of them."""
    page = Page(form)
    shown = range(len(form.names)) if shown is None else shown
    goal, value = _goal(page, form.objective, _search(page, [shown]))
    return _text(_comment(title), *_body(page, form), goal, _output(page, shown, value))


def as_listing(form: Form, decisions: Sequence[int], for_gecode: bool) -> tuple[str, str]:
    """The model for a program to read: the name of one array of every variable, and the text.

    Solvers list the solutions that print differently, so no variable may be left out.
    """
    page, n = Page(form), len(form.names)
    name = page.names.fresh("solution")
    everything = page.array(Linear(((variable, 1),)) for variable in range(n))
    # Given a definition, the array would be left out of the FlatZinc that the solver gets.
    array = f"array[1..{n}] of var int: {name};\nconstraint {name} = {everything};"
    output = f'output ["{name} = \\({name});\\n"];'
    stages = decisions, sorted(set(range(n)) - set(decisions))
    goal, _ = _goal(page, form.objective, _search(page, stages, for_gecode))
    return name, _text(*_body(page, form), [array, output], goal)


def _text(*sections: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _comment(title: str) -> list[str]:
    """Only the end of a line ends such a comment, and the title is left with none."""
    plain = "".join(character if character.isprintable() else " " for character in title)
    return [f"% {line}" for line in textwrap.wrap(plain, WIDTH - 2)]


def _body(page: Page, form: Form) -> list[Iterable[str]]:
    texts = (text for constraint in form.constraints for text in written(page, constraint))
    constraints = [_wrapped(f"constraint {text};") for text in texts if text != "true"]
    # One file for each, because "globals.mzn" is a type error with some builds of Gecode.
    includes = [f'include "{name}.mzn";' for name in sorted(page.includes)]
    predicates = ([PREDICATES[name].strip()] for name in sorted(page.predicates))
    return [includes, *predicates, map(_wrapped, _declarations(page)), constraints]


def _wrapped(item: str) -> str:
    if len(item) <= WIDTH or "\n" in item:
        return item
    return textwrap.fill(
        item, WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )


def _declarations(page: Page) -> Iterator[str]:
    for declared in page.names.declared:
        hull = page.hull(declared.variables)
        kind = "bool" if declared.variables[0] in page.booleans else domain(hull)
        shape = f"array[{', '.join(map(span, declared.axes))}] of " if declared.axes else ""
        yield f"{shape}var {kind}: {declared.name};"
        for variable in declared.variables:
            if (own := page.domains[variable]) != hull:
                fixed = own[0][0] == own[-1][1]
                limit = f"= {own[0][0]}" if fixed else f"in {domain(own)}"
                yield f"constraint {page.names[variable]} {limit};"


def _goal(page: Page, objective: Objective | None, search: str) -> tuple[list[str], str | None]:
    """The items that say what to solve for, and the objective's value as the script has it."""
    solve = f"solve{search}"
    if not objective:
        return [_wrapped(f"{solve} satisfy;")], None
    sign, verb = (-1, "maximize") if objective.maximising else (1, "minimize")
    part = negated(objective.minimise) if objective.maximising else objective.minimise
    name, offset = page.names.fresh("objective"), sign * objective.offset
    if objective.floating and any(abs(c) > LARGEST_WEIGHT for _, c in part.terms):
        terms = [f"{float(c * objective.scale)!r} * {page.names[v]}" for v, c in part.terms]
        definition = " + ".join([*terms, repr(float(offset * objective.scale))])
        items = [
            "% A solver works this out in floating point, so its optimum is approximate.",
            f"var float: {name} = {definition.replace('+ -', '- ')};",
            f"{solve} {verb} {name};",
        ]
        return list(map(_wrapped, items)), f'"{name} = \\({name});\\n"'
    if objective.scale == 1 and offset == int(offset):
        definition, value = page.sum(part, plus=int(offset)), name
    else:  # the search stays in whole numbers, which every solver has
        definition = page.sum(part)
        value = f"{float(objective.scale)!r} * (fix({name}) + {float(offset)!r})"
    items = [f"var int: {name} = {definition};", f"{solve} {verb} {name};"]
    return list(map(_wrapped, items)), f'"{name} = \\({value});\\n"'


def _search(page: Page, stages: Sequence[Sequence[int]], for_gecode: bool = False) -> str:
    """Branch on one stage's variables before the next's. Making a Boolean true settles most.

    Gecode does best with `dom_w_deg` and `bool_search`. Chuffed ignores the first, and aborts on
    the second if the compiler has fixed one of the Booleans.
    """
    order = "dom_w_deg" if for_gecode else "first_fail"
    searches = []
    for stage in stages:
        for boolean, value in ((False, "indomain_min"), (True, "indomain_max")):
            chosen = [v for v in dict.fromkeys(stage) if (v in page.booleans) == boolean]
            if chosen:
                variables = page.collection([Linear(((variable, 1),)) for variable in chosen])
                kind = "bool" if boolean and for_gecode else "int"
                searches.append(f"{kind}_search({variables}, {order}, {value})")
    if len(searches) > 1:
        return f" :: seq_search([{', '.join(searches)}])"
    return "".join(f" :: {search}" for search in searches)


def _output(page: Page, shown: Sequence[int], objective: str | None) -> list[str]:
    """Only names that we have made legal go into its strings."""
    wanted, lines = set(shown), []
    for declared in page.names.declared:
        name = declared.name
        if not wanted.issuperset(declared.variables):
            some = (page.names[variable] for variable in declared.variables if variable in wanted)
            lines += [f'"{each} = \\({each});\\n"' for each in some]
        elif len(declared.axes) == 2:
            lines.append(f'"{name} =\\n" ++ show2d({name})')
        else:
            lines.append(f'"{name} = \\({name});\\n"')
    return ["output [", *(f"  {line}," for line in (*lines, objective) if line), "];"]
