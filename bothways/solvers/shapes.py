"""Meet a function where it is: call it with what it asks for, and read what it gives back."""

import numbers
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from bothways.core.errors import LacksParameter, Misshapen, brief
from bothways.core.introspection import required_by, signature_of
from bothways.core.plain import Instance, Solution, in_order, plain
from bothways.core.runs import StopReason
from bothways.core.sources import Function
from bothways.text.phrases import listed

LARGEST_SOLUTION = 100_000  # items; a longer list is taken for a list of solutions
LARGEST_UNASKED = 400  # the same, when all the solutions were asked for


def arguments_for(
    function: Function,
    instance: Instance,
    defaults: Instance,
    synonyms: Mapping[str, str] | None = None,
    optional: Iterable[str] = (),
) -> dict[str, Any]:
    """The instance, plus the default of anything else that the function insists on."""
    parameters, required = signature_of(function).parameters, required_by(function)
    values = {**instance, **{name: defaults[name] for name in defaults if name not in instance}}
    offered = listed(values or ["none"])
    if instance and not parameters:
        problem = f"it takes no arguments, but this puzzle's parameters are {offered}"
        raise Misshapen(problem, StopReason.UNCALLABLE)
    own = _own_names(function, list(values), synonyms or {}, next(iter(instance), None))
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


def _own_names(
    function: Function, names: list[str], synonyms: Mapping[str, str], main: str | None
) -> dict[str, str]:
    """What it calls each of the puzzle's parameters. The main one may have any name, if first."""
    required, own = required_by(function), {name: name for name in names}
    unnamed = [name for name in names if name not in signature_of(function).parameters]
    for theirs in (name for name in required if name not in names):
        meant = [name for name in unnamed if re.fullmatch(synonyms.get(name, ""), theirs.lower())]
        if not meant and main in unnamed and theirs == required[0]:
            meant = [main]
        if meant:
            own[meant[0]] = theirs
            unnamed.remove(meant[0])
    return own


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
    if isinstance(result, str | Mapping) and as_one(result) is not None:
        return [result]
    if isinstance(result, Iterable) and not isinstance(result, str | bytes | Mapping):
        return result
    raise Misshapen(
        f"it returned {brief(result)}; expected solutions (yielded, or in a list), each one "
        f"{shape}; or their number; or a CpModel and its variables"
    )


def as_one(result: Any) -> Solution | None:
    """All of the result, if it is small enough to be a single solution."""
    if not isinstance(result, Collection) or not 0 < len(result) <= LARGEST_UNASKED:
        return None
    first = next(iter(result))
    return None if isinstance(first, Collection) and len(first) > LARGEST_UNASKED else plain(result)


def readings(result: Any) -> list[Solution] | None:
    """Under --first, a function may return one solution or a list of them, and both may be lists.

    Only the rules can tell which, so this gives its first item, if it has items, and then all of
    it. None means that there is no doubt: the function yields its solutions, or has none.
    """
    if not isinstance(result, Collection) or not 0 < len(result) <= LARGEST_SOLUTION:
        return None
    if isinstance(result, str | Mapping):
        return [plain(result)]
    first = next(iter(result))
    if isinstance(first, Collection) and len(result) * len(first) > LARGEST_SOLUTION:
        return [plain(first)]
    return [plain(first), plain(result)]
