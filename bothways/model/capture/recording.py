"""Record a model in hand as data that can leave the worker."""

from dataclasses import replace
from typing import Any

from constraint import Problem
from ortools.sat.python import cp_model

from bothways.core.captured import Captured, Shown
from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.plain import plain
from bothways.model.capture import python_constraint
from bothways.model.capture.invalid import refusal
from bothways.model.capture.origins import calls_on
from bothways.model.capture.parameters import honour
from bothways.model.cpsat.formulation import Formulation
from bothways.model.cpsat.snapshot import as_bytes


def recorded_result(result: Any) -> Captured | None:
    """The model that a function returned, with any variables beside it, or None if it has none."""
    if isinstance(result, cp_model.CpModel | Problem):
        return recorded(result)
    if not isinstance(result, tuple | list):
        return None
    if len(result) == 0 or not isinstance(model := result[0], cp_model.CpModel):
        return None
    captured, rest = recorded(model), [part for part in result[1:] if not callable(part)]
    try:
        formulation = Formulation((model, rest[0] if len(rest) == 1 else rest))
    except Misshapen as error:
        raise BadInput(f"{error}; return the model alone, or with only its variables") from None
    shown = []
    for leaf, path in zip(formulation.leaves, formulation.paths):
        own = model.proto.variables[leaf.terms[0][0]].name if leaf.is_variable else ""
        name = own or f"value[{','.join(map(str, path))}]"
        shown.append(Shown(name, leaf.terms, leaf.constant, plain(path)))
    return replace(captured, returned=tuple(shown) if rest else None)


def recorded(model: Any, parameters: Any = None) -> Captured:
    """A CpModel, under its solver's parameters, or else a python-constraint Problem."""
    fields: dict[str, Any] = {}
    if isinstance(model, Problem):
        model, fields = python_constraint.as_model(model)
    if not isinstance(model, cp_model.CpModel):
        raise BadInput(f"solve was called on {brief(model)}, which is not a CpModel")
    is_valid = not model.validate()
    if is_valid and parameters is not None:
        honour(parameters, model)
    origins = calls_on(model).origins()
    captured = Captured(text=str(model.proto), binary=as_bytes(model), origins=origins, **fields)
    if not is_valid:
        whose = "the model that bothways made of this problem" if fields else "the model"
        raise refusal(model, captured, whose)
    return captured
