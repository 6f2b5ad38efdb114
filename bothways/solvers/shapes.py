"""Meet a function where it is: call it with what it asks for, and read what it gives back."""

import numbers
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bothways.core.errors import LacksParameter, Misshapen, brief
from bothways.core.introspection import required_by, signature_of
from bothways.core.plain import Instance, in_order
from bothways.core.runs import StopReason
from bothways.core.sources import Function
from bothways.text.phrases import listed


def arguments_for(
    function: Function,
    instance: Instance,
    defaults: Instance,
    names: Mapping[str, str] | None = None,
    optional: Iterable[str] = (),
) -> dict[str, Any]:
    """The instance, plus the default of anything else that the function insists on.

    `names` says what the function calls each parameter.
    """
    parameters, required = signature_of(function).parameters, required_by(function)
    values = {**instance, **{name: defaults[name] for name in defaults if name not in instance}}
    offered = listed(values or ["none"])
    if instance and not parameters:
        problem = f"it takes no arguments, but this puzzle's parameters are {offered}"
        raise Misshapen(problem, StopReason.UNCALLABLE)
    own = names or own_names(function, list(values), {})
    if not {*required} <= {*own.values()}:
        problem = f"it takes {listed(required)}, but this puzzle's parameters are {offered}"
        raise Misshapen(problem, StopReason.UNCALLABLE)
    if not any(p.kind is p.VAR_KEYWORD for p in parameters.values()) and (
        lacking := [name for name in instance if own[name] not in parameters]
    ):
        if optional and {*lacking} - {*optional}:  # so no instance would suit it
            problem = f"it takes {listed(parameters)}, but this puzzle's parameters are {offered}"
            raise Misshapen(problem, StopReason.UNCALLABLE)
        raise LacksParameter(f"it has no parameter called {listed(lacking)}")
    if unset := [own[name] for name in values if own[name] != name and values[name] is None]:
        raise LacksParameter(f"it needs a value for {listed(unset)}")
    return {own[name]: values[name] for name in values if name in instance or own[name] in required}


def own_names(
    function: Function, names: list[str], synonyms: Mapping[str, str], by_position: bool = False
) -> dict[str, str]:
    """What the function calls each of these parameters.

    A required parameter is matched by its name, by a synonym, or else by its position. Only the
    first is matched by position, unless `by_position` is set.
    """
    required, own = required_by(function), {name: name for name in names}
    unnamed = [name for name in names if name not in signature_of(function).parameters]
    for at, theirs in enumerate(required):
        meant = [name for name in unnamed if re.fullmatch(synonyms.get(name, ""), theirs.lower())]
        if by_position or at == 0:
            meant += [name for name in names[at : at + 1] if name in unnamed]
        if meant and theirs not in names:
            own[meant[0]] = theirs
            unnamed.remove(meant[0])
    return own


def uses_solver() -> bool:
    """Whether this process has imported CP-SAT or python-constraint."""
    return "ortools.sat.python.cp_model" in sys.modules or "constraint" in sys.modules


def is_count(result: Any) -> bool:
    return isinstance(result, numbers.Integral) and not isinstance(result, bool)


def is_flag(result: Any) -> bool:
    return type(result).__name__ in ("bool", "bool_")  # NumPy's too


def is_model(result: Any) -> bool:
    cp_model = sys.modules.get("ortools.sat.python.cp_model")
    if cp_model is None:
        return False
    if isinstance(result, cp_model.CpModel):
        raise Misshapen("it returned a model alone; return the model and the solution's variables")
    if not isinstance(result, tuple | list) or not result:
        return False
    return isinstance(result[0], cp_model.CpModel)


def is_problem(result: Any) -> bool:
    return isinstance(result, getattr(sys.modules.get("constraint"), "Problem", ()))


def keys_of(problem: Any) -> list[Any]:
    """A python-constraint Problem's variables: sorted if numbers or letters, or else as added."""
    keys = list(problem._variables)  # noqa: SLF001 (the library has no other way to ask)
    return in_order(keys) if all(not isinstance(k, str) or len(k) == 1 for k in keys) else keys


def solutions_of(problem: Any) -> Iterator[tuple[Any, ...]]:
    keys = keys_of(problem)
    try:
        found = problem.getSolutionIter()
    except NotImplementedError:  # some of its solvers only return lists
        found = problem.getSolutions()
    for solution in found:
        yield tuple(solution[key] for key in keys)


def solutions_in(result: Any, shape: str) -> Iterable[Any]:
    if result is ...:
        raise Misshapen("it returned `...`; fill in that blank")
    if isinstance(result, Iterable) and not isinstance(result, str | bytes | Mapping):
        return result
    raise Misshapen(
        f"it returned {brief(result)}; expected solutions (yielded, or in a list), each one "
        f"{shape}; or their number; or a CpModel and its variables"
    )
