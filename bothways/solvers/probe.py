"""A worker's job: call a function once, and say what came back without interpreting it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from bothways import backends
from bothways.core.plain import Solution, plain
from bothways.process.messages import Send, Timing
from bothways.process.printing import has_printed
from bothways.solvers import shapes
from bothways.solvers.adapter import Returns, main_argument
from bothways.solvers.loading import has_loaded_fully
from bothways.solvers.printed import Printout
from bothways.solvers.spec import RunSpec, forget

MOST_ITEMS = 50  # among so many answers, a solver that forgets a rule is likely to have a valid one
LARGEST_SOLUTION = 100_000  # values; anything larger is taken for a list of solutions


@dataclass(frozen=True)
class Signature:
    """How a function's parameters fit an instance."""

    renamed: tuple[str, ...]  # the puzzle's parameters that it calls something else
    is_by_position: bool  # some could be matched only by their order
    has_loaded_fully: bool


@dataclass(frozen=True)
class Observation:
    """Each way in which a call's result can be read, with the solutions that it would give."""

    readings: dict[Returns, list[Solution]]
    uses_solver: bool = False  # it has imported CP-SAT or python-constraint
    prints: bool = False  # and it returns nothing that could hold solutions


def signature(send: Send, spec: RunSpec) -> Signature:
    """Load the function afresh and match its parameters, without calling it."""
    forget(send, spec.source)
    _, arguments = spec.bind()
    names = spec.names()
    renamed = tuple(
        ours for ours, theirs in names.items() if ours != theirs and theirs in arguments
    )
    by_name = replace(spec, adapter=replace(spec.adapter, by_position=False)).names()
    return Signature(renamed, names != by_name, has_loaded_fully(spec.source))


def observe(send: Send, spec: RunSpec, thorough: bool) -> Observation:
    """Unless it is `thorough`, this asks a generator for one solution, and solves no model."""
    function, arguments = spec.bind()
    before = plain(main_argument(arguments))
    send(Timing())
    result = function(**arguments)
    readings: dict[Returns, list[Solution]] = {}
    if shapes.is_model(result) or shapes.is_problem(result):
        is_own = spec.adapter.returns is Returns.OWN_MODEL
        solutions = _solve_model(send, result) if thorough or is_own else []
        return Observation({Returns.OWN_MODEL if is_own else Returns.MODEL: solutions})
    if shapes.is_count(result):
        readings[Returns.COUNT] = [int(result)]
    elif result is None or shapes.is_flag(result):
        if (result is None or result) and (after := plain(main_argument(arguments))) != before:
            readings[Returns.ARGUMENT] = [after]
    else:
        readings = _readings(result, MOST_ITEMS if thorough else 1)
    prints = has_printed() and not isinstance(result, Iterable)
    return Observation(readings, shapes.uses_solver(), prints)


def printout(send: Send, spec: RunSpec) -> Printout:
    """What a fresh start prints, by an adapter that has a layout."""
    forget(send, spec.source)
    function, arguments = spec.bind()
    send(Timing())
    printed: Printout = function(**arguments)
    return printed


def _readings(result: Any, most: int) -> dict[Returns, list[Solution]]:
    if isinstance(result, str | Mapping):
        return {Returns.ONE: [plain(result)]} if result else {}
    if not isinstance(result, Collection):
        is_lazy = isinstance(result, Iterable)
        return {Returns.SOLUTIONS: [*map(plain, islice(result, most))]} if is_lazy else {}
    items = [*map(plain, islice(result, MOST_ITEMS))]
    width = len(items[0]) if items and isinstance(items[0], tuple) else 1
    if not items or len(result) * width > LARGEST_SOLUTION:
        return {Returns.SOLUTIONS: items}
    return {Returns.SOLUTIONS: items, Returns.ONE: [plain(result)]}


def _solve_model(send: Send, result: Any) -> list[Solution]:
    """One solution of a model, if it has any."""
    if shapes.is_problem(result):
        return [*map(plain, islice(shapes.solutions_of(result), 1))]
    send(Timing(counts=False))
    from bothways.model.cpsat.formulation import Formulation

    prepare, found = backends.load("cpsat"), list[Any]()
    send(Timing())
    formulation = Formulation(result)
    prepare(formulation.model, formulation.reported, True)(found.append)
    return [plain(formulation.decode(values)) for values in found[:1]]
