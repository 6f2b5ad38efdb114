"""Any solver that MiniZinc has, on the same text that `export` writes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bothways.backends import UNMONITORED, Emit, Monitor, Prepare, Search
from bothways.backends.common.minizinc_program import (
    ADVICE,
    PROGRAM,
    MiniZincSolver,
    find_solver,
    solve,
)
from bothways.backends.common.staging import in_stages
from bothways.core.errors import Unsupported
from bothways.model.form import Constraint, Form, Objective, Within

__all__ = ["ADVICE", "PROGRAM", "find_solver", "through_minizinc"]


def through_minizinc(name: str) -> Prepare:
    def prepare(model: Any, wanted: Sequence[int], first: bool) -> Search:
        # Every command imports this module to see what is installed, and few need the rest.
        from bothways.model.cpsat.readback import read_back
        from bothways.model.form.magnitudes import fitted

        solver, form = find_solver(name), read_back(model)
        if not first and "-a" not in solver.flags:
            raise Unsupported(f"{solver.name} cannot list all solutions; try --first")
        form = fitted(form, solver.largest, solver.largest_product, solver.largest_product)
        return partial(_search, solver, form, wanted, first)

    # The solver is looked up only when it is used, since it may not be installed.
    return lambda *arguments: in_stages(prepare, find_solver(name).largest)(*arguments)


def _search(
    solver: MiniZincSolver,
    form: Form,
    wanted: Sequence[int],
    first: bool,
    emit: Emit,
    monitor: Monitor = UNMONITORED,
) -> dict[str, int]:
    from bothways.model.minizinc.writer import as_listing

    work: Counter[str] = Counter()

    def run(form: Form, goal: str, found: Callable[[list[int]], None]) -> None:
        array, text = as_listing(form, wanted, for_gecode=solver.is_gecode)
        work.update(solve(solver, text, array, goal, found))

    def report(values: list[int]) -> None:
        emit(tuple([values[index] for index in wanted]))

    least = form.minimise
    if not (least and least.terms):
        run(replace(form, objective=None), "any" if first else "all", report)
        return dict(work)
    best: list[int] = []

    def improved(values: list[int]) -> None:
        best[:] = values
        monitor.improved(tuple([values[index] for index in wanted]))

    run(replace(form, objective=Objective(least)), "best", improved)
    if best:
        report(best)
        if not first:
            optimum = least.value(dict(enumerate(best)))
            constraints = *form.constraints, Constraint(Within((least,), ((optimum, optimum),)))
            ties = replace(form, constraints=constraints, objective=None)
            run(ties, "all", lambda values: None if values == best else report(values))
    return dict(work)
