"""A model's variables and constraints, as a replay names and draws them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bothways.backends.textbook.translation import INT64
from bothways.commands.explore.result import Reason, Variable
from bothways.core.plain import plain
from bothways.model.cpsat.formulation import Formulation
from bothways.model.form import Constraint, Form, Within
from bothways.model.form.expressions import Linear, variables_in
from bothways.model.form.formulas import Formulas

MOST_CONSTRAINTS = 2000  # a model with more has no graph that is worth drawing


def variables_of(
    form: Form, formulation: Formulation, known_as: Sequence[str], is_lesson: bool
) -> list[Variable]:
    """`known_as` is what the user calls the things that the instance numbers, such as vertices."""
    places = {
        leaf.terms[0][0]: path
        for leaf, path in zip(formulation.leaves, formulation.paths)
        if leaf.is_variable
    }
    names = [name or _unnamed(v, form) for v, name in enumerate(form.names)]
    if is_lesson:  # in anyone else's model, an index of the right size may be a coincidence
        _rename_indices(names, known_as)
    if list(places.values()) == [(at,) for at in range(len(known_as))]:
        for v, name in zip(places, known_as):
            names[v] = f"#{name}" if name.isdecimal() else name  # or it would read as a value
    return [Variable(name, plain(places.get(v)), form.domains[v]) for v, name in enumerate(names)]


def _unnamed(variable: int, form: Form) -> str:
    match form.domains[variable]:
        case [(low, high)] if low == high:
            return f"const({low})"
    return f"variable {variable}"


def _rename_indices(names: list[str], known_as: Sequence[str]) -> None:
    families: dict[str, dict[int, int]] = defaultdict(dict)
    for v, name in enumerate(names):
        if found := re.fullmatch(r"(\w+)\[(\d+)\]", name):
            families[found[1]][int(found[2])] = v
    for family, members in families.items():
        if sorted(members) == list(range(len(known_as))):
            for at, v in members.items():
                names[v] = f"{family}[{known_as[at]}]"


def reason_for(constraint: Constraint, formulas: Formulas) -> Reason:
    scope = variables_in((*constraint.rule.parts, *constraint.only_if))
    return Reason(formulas.of(constraint), tuple(scope), constraint.index)


def bound_on(cost: Linear, most: int, formulas: Formulas) -> Reason:
    bound = Constraint(Within((cost,), ((-INT64, most),)))
    return replace(reason_for(bound, formulas), is_bound=True)


def constraints_of(form: Form, formulas: Formulas) -> list[Reason]:
    few = len(form.constraints) <= MOST_CONSTRAINTS
    return [reason_for(each, formulas) for each in form.constraints] if few else []
