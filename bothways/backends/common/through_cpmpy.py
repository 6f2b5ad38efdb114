"""Run the frozen form on any solver that CPMpy can drive."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from bothways.backends import UNMONITORED, Emit, Monitor, Prepare, Search
from bothways.backends.common.native import Native
from bothways.backends.common.staging import in_stages
from bothways.backends.common.ties import after_emitting
from bothways.backends.common.translation import translate
from bothways.model.cpsat.readback import read_back
from bothways.model.form.magnitudes import fitted


def through_cpmpy(
    solver_name: str,
    largest: int,
    native: Native,
    optimiser: str = "",
    statistics: Callable[[Any], dict[str, int]] = lambda solver: {},
    multiplies_zero: bool = True,
    largest_area: float = inf,
) -> Prepare:
    """`largest` is the greatest magnitude that the solver's integers can safely take.

    `native` says which rules the solver has constraints of its own for.
    `optimiser` is CPMpy's name for the solver when there is an objective, if that differs.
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

        def values() -> tuple[int, ...]:
            return tuple(int(variable.value()) for variable in variables)

        objective = frozen.minimise if frozen.minimise and frozen.minimise.terms else None
        solver = new_solver(optimiser if objective and optimiser else solver_name)

        def search(emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]:
            nonlocal solver
            work: Counter[str] = Counter()
            if objective:
                solver.minimize(store.value(objective))
            if first or objective:
                solvable = _finished(solver, solver.solve(), bool(objective))
                work.update(statistics(solver))
                if not solvable:
                    return dict(work)
                found = values()
                emit = after_emitting(tuple(found[index] for index in wanted), emit)
                if first:
                    return dict(work)
                assert objective
                best = objective.value(dict(enumerate(found)))
                solver = new_solver(solver_name, store.value(objective) == best)
            seen = set()  # CPMpy's own helper variables can repeat an assignment of the model's

            def report() -> None:
                if (found := values()) not in seen:
                    seen.add(found)
                    emit(tuple(found[index] for index in wanted))

            _finished(solver, solver.solveAll(display=report), True)
            work.update(statistics(solver))
            return dict(work)

        return search

    return in_stages(prepare, largest)


def _finished(solver: Any, found: object, exhaustive: bool) -> bool:
    status = solver.status().exitstatus.name
    if status not in ("OPTIMAL", "UNSATISFIABLE") and (exhaustive or status != "FEASIBLE"):
        raise RuntimeError(f"the solver ended with status {status}")
    return bool(found)
