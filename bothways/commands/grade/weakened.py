"""Solve a model with one of its lines left out. Only a worker pays for importing OR-Tools."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ortools.sat.python import cp_model

from bothways.commands.grade.result import Weakened
from bothways.core.faults import Line
from bothways.core.plain import Solution, plain
from bothways.engine.model_lines import BuiltModel
from bothways.model.cpsat.solver import DistinctReporter, new_lister, new_solver
from bothways.solvers.spec import RunSpec

EFFORT = 0.05  # for one search, in CP-SAT's deterministic time, which no other process can slow
# That time leaves out setting a search up, which is most of the cost of a small one.
SETUP, SETUP_PER_CONSTRAINT = 0.002, 0.00002


def weakened(spec: RunSpec, most: int) -> Iterator[Weakened]:
    """The model without each line, and without each half of what that line adds."""
    built, lines = BuiltModel(spec, None), dict[Line, list[int]]()
    for at in built.everything:
        line = built.origins.of_constraint(at)
        if line and not built.formulation.model.proto.constraints[at].has_interval():
            lines.setdefault(replace(line, called_from=()), []).append(at)
    setup = SETUP + SETUP_PER_CONSTRAINT * len(built.everything)
    for line, added in lines.items():
        for half, dropped in enumerate((added, added[::2], added[1::2])):
            if dropped and (dropped != added or not half):
                found, effort = _search(built, dropped, most)
                yield Weakened(line, half, _decoded(built, found), setup + effort)


def _search(
    built: BuiltModel, dropped: Sequence[int], most: int
) -> tuple[list[tuple[int, ...]], float]:
    """The values of the first few solutions, optimal if there is an objective, and their cost."""
    model = built.variant(set(built.everything) - set(dropped))
    whole, found, effort = built.formulation.model.proto, list[tuple[int, ...]](), 0.0
    if built.formulation.objective:
        scored = model.clone()
        field = "objective" if whole.has_objective() else "floating_point_objective"
        getattr(scored.proto, field).copy_from(getattr(whole, field))
        status, effort = (solver := _limited(new_solver(scored))).solve(scored), EFFORT
        if status != cp_model.OPTIMAL:
            return found, effort
        best, effort = solver.response_proto.solution, solver.deterministic_time
        if most == 1 or not whole.has_objective():
            return [tuple(best[v] for v in built.wanted)], effort
        terms = list(zip(whole.objective.vars, whole.objective.coeffs))
        score = sum(c * model.get_int_var_from_proto_index(v) for v, c in terms)
        model.add(score == sum(c * best[v] for v, c in terms))

    def keep(values: tuple[int, ...]) -> None:
        found.append(values)
        if len(found) >= most:
            reporter.stop_search()

    reporter, solver = (
        DistinctReporter(built.wanted, keep),
        _limited(new_lister(model, steady=True)),
    )
    solver.parameters.cp_model_presolve = False  # which would take longer than the search
    solver.solve(model, reporter)
    return found[:most], effort + solver.deterministic_time


def _limited(solver: cp_model.CpSolver) -> cp_model.CpSolver:
    solver.parameters.max_deterministic_time = EFFORT
    return solver


def _decoded(built: BuiltModel, found: Sequence[tuple[int, ...]]) -> tuple[Solution, ...] | None:
    try:
        return tuple(plain(built.formulation.decode(values)) for values in found)
    except Exception:  # a decoder may rely on the line that was left out
        return None
