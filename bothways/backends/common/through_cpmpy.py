"""Run the frozen form on any solver that CPMpy can drive."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from bothways.backends import UNMONITORED, Emit, Monitor, Prepare, Search
from bothways.backends.common.native import Native
from bothways.backends.common.staging import Restated, in_stages
from bothways.backends.common.ties import after_emitting
from bothways.backends.common.translation import translate
from bothways.model.cpsat.readback import read_back
from bothways.model.form.magnitudes import fitted

# Runs CPMpy's object to a proof, and tells the monitor of its variables' values on the way.
# Returns their optimal values, or None if there is no solution.
Minimise = Callable[[Any, Sequence[Any], Monitor], tuple[int, ...] | None]


def solved(solver: Any, variables: Sequence[Any], **options: Any) -> tuple[int, ...] | None:
    """The variables' values after CPMpy's own `solve`, which says nothing until it ends."""
    found = _finished(solver, solver.solve(**options), solver.has_objective())
    return _values(variables) if found else None


def through_cpmpy(
    solver_name: str,
    largest: int,
    native: Native,
    optimiser: str = "",
    minimise: Minimise = lambda solver, variables, monitor: solved(solver, variables),
    statistics: Callable[[Any], dict[str, int]] = lambda solver: {},
    multiplies_zero: bool = True,
    largest_area: float = inf,
) -> Prepare:
    """`largest` is the greatest magnitude that the solver's integers can safely take.

    `native` says which rules the solver has constraints of its own for.
    `optimiser` is CPMpy's name for the solver when there is an objective, if that differs.
    `minimise` goes past CPMpy to the solver's own way of reporting each improvement.
    `statistics` reads the solver's own counters from CPMpy's object, after a search.
    `multiplies_zero` is false if the solver's own product must never see a factor of 0.
    `largest_area` is for a solver that multiplies time by load, or width by height.
    """

    def prepare(model: Any, wanted: Sequence[int], first: bool) -> Search:
        import cpmpy

        frozen = fitted(read_back(model), largest, largest_area, division=largest)
        store = translate(cpmpy, frozen, native, multiplies_zero)
        variables = store.variables

        def new_solver(name: str, *more: Any) -> Any:
            solver = cpmpy.SolverLookup.get(name)
            for variable in variables:  # or one that no constraint mentions would get no value
                solver.solver_var(variable)
            solver.add([*store.constraints, *more])
            # Listing tells solutions apart by these, and a helper under a false condition is free.
            solver.user_vars = set(variables)
            return solver

        objective = frozen.minimise if frozen.minimise and frozen.minimise.terms else None
        solver = new_solver(optimiser if objective and optimiser else solver_name)

        def search(emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]:
            nonlocal solver
            work: Counter[str] = Counter()
            if first or objective:
                if objective:
                    solver.minimize(store.value(objective))
                    found = minimise(solver, variables, Restated(monitor, wanted))
                else:
                    found = solved(solver, variables)
                work.update(statistics(solver))
                if found is None:
                    return dict(work)
                emit = after_emitting(tuple(found[index] for index in wanted), emit)
                if first:
                    return dict(work)
                assert objective
                best = objective.value(dict(enumerate(found)))
                solver = new_solver(solver_name, store.value(objective) == best)
            seen = set()  # CPMpy's own helper variables can repeat an assignment of the model's

            def report() -> None:
                if (found := _values(variables)) not in seen:
                    seen.add(found)
                    emit(tuple(found[index] for index in wanted))

            _finished(solver, solver.solveAll(display=report), True)
            work.update(statistics(solver))
            return dict(work)

        return search

    return in_stages(prepare, largest)


def _values(variables: Sequence[Any]) -> tuple[int, ...]:
    return tuple(int(variable.value()) for variable in variables)


def _finished(solver: Any, found: object, exhaustive: bool) -> bool:
    status = solver.status().exitstatus.name
    if status not in ("OPTIMAL", "UNSATISFIABLE") and (exhaustive or status != "FEASIBLE"):
        raise RuntimeError(f"the solver ended with status {status}")
    return bool(found)
