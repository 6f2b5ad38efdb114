"""A worker's job: catch a user's inference in the act of removing a value that a solution has."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bothways import backends
from bothways.core.faults import Discarded
from bothways.core.plain import plain
from bothways.process.messages import Send, Timing
from bothways.solvers.plugins import load_plugins
from bothways.solvers.spec import RunSpec

if TYPE_CHECKING:
    from bothways.backends.textbook.lessons import csp
    from bothways.backends.textbook.solving import TranslatedModel

MOST_SOLUTIONS = 2000  # of the model, to lead her function to


class _Enough(Exception):
    pass


def discarded_by_plugin(send: Send, spec: RunSpec) -> Discarded | None:
    """CP-SAT finds the solutions, so a fault in the model cannot be taken for hers."""
    from bothways.backends.textbook.names import recipe
    from bothways.backends.textbook.solving import TranslatedModel
    from bothways.model.cpsat.formulation import Formulation
    from bothways.model.cpsat.readback import read_back

    (function, arguments), plugins = spec.bind(), load_plugins(spec.backend)
    send(Timing())
    formulation = Formulation(function(**arguments))
    form, solutions = read_back(formulation.model), list[tuple[int, ...]]()
    problem = TranslatedModel(form, recipe(spec.backend), plugins)

    def keep(values: tuple[int, ...]) -> None:
        solutions.append(values)
        if len(solutions) >= MOST_SOLUTIONS:
            raise _Enough

    prepare, is_first = backends.load("cpsat"), spec.task == "first"
    with contextlib.suppress(_Enough):
        prepare(formulation.model, range(len(form.domains)), is_first)(keep)
    for values in sorted(solutions):
        if found := _on_the_way_to(values, problem):
            solution = formulation.decode(values[x] for x in formulation.reported)
            return replace(found, solution=plain(solution))
    return None


def _on_the_way_to(goal: Sequence[int], problem: "TranslatedModel") -> Discarded | None:
    """Make only the solution's own choices, and see whose pruning is the first to rule it out."""
    from bothways.backends.textbook.lessons import search
    from bothways.backends.textbook.plugins import Inferred

    assert problem.plugged
    strategy, names, found = problem.strategy(), problem.plugged.names, list[Discarded | None]()

    def infer(node: "csp.Node", constraints: list["csp.Constraint"]) -> Iterator["csp.Pruning"]:
        for cause, x, left in strategy.infer(node, constraints):
            if goal[x] not in left:
                choices = tuple((names[y], value) for y, value in node.assignment.items())
                found.append(
                    Discarded(cause.by, choices, (names[x], goal[x]), cause.failure)
                    if isinstance(cause, Inferred)
                    else None
                )
                left = []
            yield cause, x, left

    def order(node: "csp.Node", x: int) -> list[int]:
        return [value for value in node.domains[x] if value == goal[x]]

    next(search.search(problem.csp, replace(strategy, infer=infer, order=order)), None)
    return next(iter(found), None)
