"""OR-Tools CP-SAT, set up so that it lists every solution exactly once."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from threading import Timer

from ortools.sat.python import cp_model

from bothways.backends import UNMONITORED, Emit, Monitor, Prepare, Search
from bothways.backends.common.following import Follower
from bothways.backends.common.settings import Settings
from bothways.backends.common.staging import in_stages
from bothways.backends.common.ties import after_emitting
from bothways.core.capabilities import Capabilities
from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason, Unfinished
from bothways.model.cpsat.readback import read_objective
from bothways.model.cpsat.safeguards import has_weak_spots, safeguarded
from bothways.model.cpsat.solver import DistinctReporter, Reporter, new_lister
from bothways.model.cpsat.stages import EXACT_IN_DOUBLES

CAPABILITIES = Capabilities(
    title="CP-SAT",
    seed_option="random_seed",
    takes_parameters=True,
    stoppable=True,
    incumbents=True,
    bounds=True,
)
_FINISHED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)


def with_parameters(named: str, own: str | None) -> Prepare:
    """`prepare`, under the parameters in the backend's name and the user's own. See `Settings`."""

    def prepare(model: cp_model.CpModel, wanted: Sequence[int], first: bool) -> Search:
        each_stage = partial(_prepare, Settings(named, own, first))
        return in_stages(each_stage, EXACT_IN_DOUBLES)(model, wanted, first)

    return prepare


prepare = with_parameters("", None)


def _prepare(
    settings: Settings, model: cp_model.CpModel, wanted: Sequence[int], first: bool
) -> Search:
    model = (safeguarded(model) if has_weak_spots(model) else model).clone()
    objective = read_objective(model)
    variable = model.get_int_var_from_proto_index

    def search(emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]:
        work: Counter[str] = Counter(conflicts=0, branches=0)
        if first or objective:
            solver = _find_one(model, settings, work, Follower(model, wanted, monitor))
            if not solver:
                return dict(work)
            values = dict(enumerate(solver.response_proto.solution))
            emit = after_emitting(tuple(values[index] for index in wanted), emit)
            if first:
                return dict(work)
            # With any objective CP-SAT reports one solution, so make the optimum a constraint.
            assert objective
            model.clear_objective()
            least = objective.minimise
            model.add(sum(c * variable(v) for v, c in least.terms) == least.value(values))
        # Listing is several times faster in a steady order than with restarts. Ties for an
        # optimum are few and hard to reach, and there the default search does better.
        is_plain = settings.are_empty and not _may_repeat(model)
        reporter = (Reporter if is_plain else DistinctReporter)(wanted, emit)
        if objective or not wanted or len(model.proto.search_strategy):
            lister = new_lister(model, steady=not objective)
        elif _list_steadily(model.clone(), settings, wanted, work, reporter):
            return dict(work)
        else:
            lister = new_lister(model, steady=False)
        _solve(settings.for_list(lister, model), model, settings, work, reporter)
        return dict(work)

    return search


def _list_steadily(
    model: cp_model.CpModel,
    settings: Settings,
    wanted: Sequence[int],
    work: Counter[str],
    reporter: Reporter,
) -> bool:
    """False, with nothing reported, if this order is a bad one: it finds nothing for a while."""
    variables = [model.get_int_var_from_proto_index(index) for index in wanted]
    model.add_decision_strategy(
        variables, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MAX_VALUE
    )
    solver = settings.for_list(new_lister(model, steady=True), model)
    timer = Timer(LIMITS.steady_order, lambda: solver.stop_search() if reporter.give_up() else None)
    timer.start()
    try:
        _solve(solver, model, settings, work, reporter)
    except (RuntimeError, Unfinished):
        if not reporter.given_up:
            raise
    finally:
        timer.cancel()
        timer.join()
    finished, reporter.given_up = not reporter.given_up, False
    return finished


def _may_repeat(model: cp_model.CpModel) -> bool:
    """Whether CP-SAT might report one whole assignment twice.

    It rewrites some constraints with variables of its own, and lists those too. They can be left
    free, as they are when an enforced product is switched off. Only the plainest kinds are trusted.
    """
    return not all(
        each.has_linear()
        or each.has_bool_or()
        or each.has_bool_and()
        or (
            not len(each.enforcement_literal)
            and (each.has_all_diff() or each.has_exactly_one() or each.has_at_most_one())
        )
        for each in model.proto.constraints
    )


def _find_one(
    model: cp_model.CpModel, settings: Settings, work: Counter[str], follower: Follower
) -> cp_model.CpSolver | None:
    """A solver that holds an optimal solution, if there is one."""
    if settings.are_ours:
        lean = _lean(settings.finder(model), model)
        status = lean.solve(model, follower.attached(lean))
        work.update(conflicts=lean.num_conflicts, branches=lean.num_branches)
        if status in _FINISHED:
            return lean if status == cp_model.OPTIMAL else None
    solver = settings.finder(model)
    return solver if _solve(solver, model, settings, work, follower.attached(solver)) else None


def _lean(lean: cp_model.CpSolver, model: cp_model.CpModel) -> cp_model.CpSolver:
    """The solver, set up for a short search with little machinery.

    With several workers CP-SAT would race different settings. With one, the nearest thing is to
    give a lean search a time slice, which settles most puzzles, before the full machinery starts.
    """
    lean.parameters.cp_model_probing_level = 0
    lean.parameters.symmetry_level = 0
    lean.parameters.use_sat_inprocessing = False
    lean.parameters.linearization_level = 0 if model.has_objective() else 1
    lean.parameters.max_deterministic_time = 0.05 if model.has_objective() else 0.5
    if model.has_objective() and any(each.has_no_overlap() for each in model.proto.constraints):
        lean.parameters.max_deterministic_time = 10  # linear relaxations say little about machines
    return lean


def _solve(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    settings: Settings,
    work: Counter[str],
    reporter: cp_model.CpSolverSolutionCallback | None,
) -> bool:
    """Whether there is a solution. Raises Unfinished if a user's parameter ends the search."""
    status = solver.solve(model, reporter)
    if status == cp_model.MODEL_INVALID or (settings.are_empty and status not in _FINISHED):
        why = solver.solution_info()
        raise RuntimeError(f"CP-SAT ended with status {solver.status_name(status)}: {why}")
    work.update(conflicts=solver.num_conflicts, branches=solver.num_branches)
    if status not in _FINISHED:
        raise settings.why_stopped()
    if status == cp_model.OPTIMAL and _has_gap(solver, model):
        raise Unfinished(StopReason.GAVE_UP, "reached its gap limit")
    return bool(status == cp_model.OPTIMAL)


def _has_gap(solver: cp_model.CpSolver, model: cp_model.CpModel) -> bool:
    """CP-SAT says OPTIMAL when it meets a gap limit, so compare its integers ourselves."""
    if not (solver.parameters.absolute_gap_limit or solver.parameters.relative_gap_limit):
        return False
    if not model.proto.has_objective():
        return False
    objective, response = model.proto.objective, solver.response_proto
    values = list(response.solution)
    terms = zip(objective.vars, objective.coeffs)
    cost = sum(c * (values[v] if v >= 0 else -values[~v]) for v, c in terms)
    return bool(response.inner_objective_lower_bound < cost)
