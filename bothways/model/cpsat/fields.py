"""Every field of a model that the read-back knows, and the refusal of any other.

A newer OR-Tools may keep a constraint's meaning in a new field. Read without it, the constraint
would look empty and always hold.
"""

import re
from functools import cache
from typing import Any

from ortools.sat.python import cp_model_helper

from bothways.core.errors import Unsupported

MODEL, OBJECTIVE = "CpModelProto", "CpObjectiveProto"
_EXPRESSION = "LinearExpressionProto"

# Kinds of constraint that the read-back refuses whole, so their own fields don't matter.
UNTRANSLATED = ("dummy_constraint",)


def _fields(read: str = "", harmless: str = "", **messages: str) -> dict[str, str | None]:
    """Harmless fields, whatever they hold, change neither the solutions nor their values."""
    return {**dict.fromkeys(read.split() + harmless.split()), **messages}


# For each type of message: its fields, each with the type to look into next, if there is one.
KNOWN = {
    MODEL: _fields(
        "assumptions",
        harmless="name search_strategy solution_hint symmetry",
        variables="IntegerVariableProto",
        constraints="ConstraintProto",
        objective=OBJECTIVE,
        floating_point_objective="FloatObjectiveProto",
    ),
    "FloatObjectiveProto": _fields("vars coeffs offset maximize"),
    OBJECTIVE: _fields(
        "vars coeffs offset scaling_factor domain",
        # Presolve's notes on how it rewrote the objective. The reported value doesn't use them.
        harmless="scaling_was_exact integer_before_offset integer_after_offset"
        " integer_scaling_factor",
    ),
    "IntegerVariableProto": _fields("name domain"),
    "ConstraintProto": _fields(
        " ".join(["enforcement_literal", *UNTRANSLATED]),
        harmless="name",
        linear="LinearConstraintProto",
        bool_or="BoolArgumentProto",
        bool_and="BoolArgumentProto",
        at_most_one="BoolArgumentProto",
        exactly_one="BoolArgumentProto",
        bool_xor="BoolArgumentProto",
        all_diff="AllDifferentConstraintProto",
        table="TableConstraintProto",
        element="ElementConstraintProto",
        lin_max="LinearArgumentProto",
        int_prod="LinearArgumentProto",
        inverse="InverseConstraintProto",
        circuit="CircuitConstraintProto",
        routes="RoutesConstraintProto",
        int_div="LinearArgumentProto",
        int_mod="LinearArgumentProto",
        automaton="AutomatonConstraintProto",
        interval="IntervalConstraintProto",
        no_overlap="NoOverlapConstraintProto",
        no_overlap_2d="NoOverlap2DConstraintProto",
        cumulative="CumulativeConstraintProto",
        reservoir="ReservoirConstraintProto",
    ),
    _EXPRESSION: _fields("vars coeffs offset"),
    "LinearConstraintProto": _fields("vars coeffs domain"),
    "BoolArgumentProto": _fields("literals"),
    "AllDifferentConstraintProto": _fields(exprs=_EXPRESSION),
    "TableConstraintProto": _fields("vars values negated", exprs=_EXPRESSION),
    "ElementConstraintProto": _fields(
        "index target vars", linear_index=_EXPRESSION, linear_target=_EXPRESSION, exprs=_EXPRESSION
    ),
    "LinearArgumentProto": _fields(target=_EXPRESSION, exprs=_EXPRESSION),
    "InverseConstraintProto": _fields("f_direct f_inverse"),
    "CircuitConstraintProto": _fields("tails heads literals"),
    # CP-SAT ignores the demands and the capacity, and uses the dimensions only to find cuts.
    "RoutesConstraintProto": _fields(
        "tails heads literals", harmless="demands capacity dimensions"
    ),
    "AutomatonConstraintProto": _fields(
        "starting_state final_states transition_tail transition_label transition_head vars",
        exprs=_EXPRESSION,
    ),
    "IntervalConstraintProto": _fields(start=_EXPRESSION, size=_EXPRESSION, end=_EXPRESSION),
    "NoOverlapConstraintProto": _fields("intervals"),
    "NoOverlap2DConstraintProto": _fields("x_intervals y_intervals"),
    "CumulativeConstraintProto": _fields("intervals", capacity=_EXPRESSION, demands=_EXPRESSION),
    "ReservoirConstraintProto": _fields(
        "min_level max_level active_literals", time_exprs=_EXPRESSION, level_changes=_EXPRESSION
    ),
}

_FIELD = re.compile(r"^( *)([^\s:{}]+)", re.MULTILINE)


def refuse_unknown(proto: Any, skip: tuple[str, ...] = ()) -> None:
    """Raise Unsupported if the model sets an unknown field, other than inside those in `skip`."""
    if not has_new_fields(MODEL, skip):
        return
    # The text lists just the fields that are set, one to a line, and printing changes nothing.
    path: list[str] = []
    types: list[str | None] = [MODEL]
    for match in _FIELD.finditer(str(proto)):
        depth, field = len(match[1]) // 2, match[2]
        path[depth:] = [field]
        inside = types[depth]
        if inside and field not in KNOWN[inside]:
            raise Unsupported(
                f"the model sets {'.'.join(path)}, a field of OR-Tools that bothways doesn't know"
            )
        types[depth + 1 :] = [KNOWN[inside][field] if inside and field not in skip else None]


@cache
def has_new_fields(name: str, skip: tuple[str, ...]) -> bool:
    """Whether the installed OR-Tools has an unknown field in this type of message, or below it."""
    known, installed = KNOWN[name], getattr(cp_model_helper, name, None)
    if installed is None:
        return True
    fields = {field for field, member in vars(installed).items() if isinstance(member, property)}
    below = {inner for field, inner in known.items() if inner and field not in skip}
    return bool(fields - known.keys()) or any(has_new_fields(inner, skip) for inner in below)
