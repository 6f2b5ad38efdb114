"""Choose two solvers, record their searches, and judge them as any other runs are judged."""

from dataclasses import replace

from bothways import backends
from bothways.backends.textbook import names as textbook
from bothways.commands.explore.leaves import leaves_of
from bothways.commands.explore.losses import with_losses
from bothways.commands.explore.lost_in_recursion import with_moves_of
from bothways.commands.explore.options import WATCHABLE, Options
from bothways.commands.explore.recording import record
from bothways.commands.explore.result import RecordedSearch, Replay, Trace
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.problem import Problem
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.core.runs import Seconds, StopReason, Unfinished
from bothways.engine.attempt import Attempt
from bothways.engine.compare import judged, running
from bothways.engine.frozen import Frozen
from bothways.engine.plan import Choice, Request, choices
from bothways.engine.pool import Pool
from bothways.engine.runner import Runner
from bothways.engine.solve import RunResult
from bothways.process.worker import LARGEST_MODEL
from bothways.text.phrases import listed


def choose(problem: Problem, request: Request, alone: bool = False) -> list[tuple[Solver, str]]:
    """Two solvers, each with its backend if it is a model. One that is named may stay `alone`."""

    def runs(request: Request) -> list[tuple[Solver, str]]:
        chosen = choices(problem, replace(request, backends=request.backends or [WATCHABLE]))
        return [
            (each.solver, backend)
            for each in chosen
            for backend in (each.backends if each.solver.side == "model" else each.backends[:1])
        ]

    for name in filter(textbook.members, request.backends):
        raise BadInput(
            f"{name} is six searches, and the page has room for two; name one or two of "
            f"{listed(textbook.SEARCHES)}, as in --backend forward-checking,mac+mrv"
        )
    engines = backends.choose(request.backends) if request.backends else ()
    is_lesson = any(backends.capabilities(name).replay == "reasoning" for name in engines)
    models = [solver for solver in problem.solvers if solver.side == "model"]
    ladder = [solver.name for solver in problem.solvers if solver.side == "handwritten"]
    usual = problem.conventions.exploring or list(dict.fromkeys([*ladder[:1], *problem.references]))
    chosen = (
        runs(replace(request, only_user_solvers=True))
        if request.solvers or request.user_solvers
        else []
    )
    if is_lesson or (len(engines) == 2 and "all" not in request.backends):
        if not (chosen or models):
            raise BadInput(f"{problem.name} has no model to run on {listed(engines)}")
        chosen = chosen or runs(replace(request, solvers=[models[0].name]))
        if len(chosen) == 1 and chosen[0][0].side is None and len(engines) > 1:
            chosen = [(chosen[0][0], engine) for engine in engines]  # so it is meant as a model
        elif len(chosen) == 1 and chosen[0][0].side != "model" and models:
            chosen += [(models[0], engine) for engine in engines]
    if len(chosen) == 1 and alone:
        return chosen
    if len(chosen) == 1 and chosen[0][0].side == "model" and (pair := _with_a_rival(chosen[0][1])):
        return [(chosen[0][0], backend) for backend in pair]
    if len(chosen) > 2:
        raise BadInput(f"the page has room for two solvers, and these are {len(chosen)}")
    if chosen and not usual:
        return chosen
    spare = [
        run for run in runs(replace(request, solvers=usual, user_solvers=())) if run not in chosen
    ]
    if len(chosen) == 1 and (request.user_solvers or chosen[0][0].name == usual[0]):
        return [*chosen, *spare[:2][-1:]]  # against the clever one
    return [*spare[: 2 - len(chosen)], *chosen]


def _with_a_rival(backend: str) -> list[str]:
    """The backend and the rival that it declares, the plainer first. Empty if it has none."""
    rival = backends.capabilities(backend).rival
    pair = [rival, backend] if rival else []
    return sorted(pair, key=lambda name: backends.capabilities(name).height or ())


def run(options: Options, progress: Progress) -> Replay:
    problem, case, request, most = options.problem, options.case, options.request, options.nodes
    choose(problem, request)  # too many solvers are refused before a script is run
    seconds, request = request.timeout or LIMITS.diagnosis, replace(request, node_seconds=0)
    with Pool(request.memory) as pool, running(problem, case, request, pool, progress) as runner:
        problem = runner.rules.problem  # a model by itself has now been captured
        attempts = [
            runner.pending(Choice(solver, (backend,), seconds, True, (backend,)), backend)
            for solver, backend in choose(problem, runner.request, options.is_figure)
        ]
        searches = tuple(_search(runner, attempt, most) for attempt in attempts)
        model = next((solver for solver in problem.solvers if solver.side == "model"), None)
        cpsat = None
        has_cpsat = any(search.run.backend == "cpsat" for search in searches)
        if model and not has_cpsat and not options.is_figure:
            aside = runner.pending(Choice(model, ("cpsat",), min(seconds, 3), named=False), "cpsat")
            runner.perform(aside, aside.choice.limit)
            attempts, cpsat = [*attempts, aside], aside.run
        found = judged(runner, case, attempts).whole()
        searches = with_losses(searches, attempts, found, runner.store)
        return Replay(found, tuple(_with_skips(runner, each, most) for each in searches), cpsat)


def _with_skips(runner: Runner, search: RecordedSearch, most: int) -> RecordedSearch:
    """A checker knows only whole solutions, so the plain backtracker shows the other moves.

    Under an objective it could not: two searches may have different bounds at the same node.
    """
    problem = runner.rules.problem
    ladder = [solver for solver in problem.solvers if solver.side == "handwritten"]
    usual = [solver for solver in ladder if solver.name in problem.conventions.exploring[:1]]
    plain = next(iter(usual or ladder), search.solver)
    if not (search.untried and search.trace) or plain == search.solver or runner.rules.sense:
        return search
    runner.progress.running(f"recording {plain.name}")
    try:
        spec = runner.pending(Choice(plain, ("",), LIMITS.instance, named=False), "").spec
        job = (record, spec, most, LIMITS.instance, runner.rules.names)
        trace = runner.pool.worker(plain.source).call(
            *job, limit=LIMITS.instance + LIMITS.probe, most_bytes=LARGEST_MODEL
        )
    except (Unfinished, BadInput):  # the instance may be too large for it
        return search
    return replace(search, untried=with_moves_of(plain.name, trace, search.trace, search.untried))


def _search(runner: Runner, attempt: Attempt, most: int) -> RecordedSearch:
    solver, seconds = attempt.choice.solver, attempt.choice.limit
    runner.progress.running(f"recording {solver.name}")
    trace: Trace | None = None
    problem = runner.rules.problem
    watched = tuple(problem.conventions.watched) if solver in problem.solvers else ()
    try:
        worker = runner.worker_for(attempt)
        job = (record, attempt.spec, most, seconds, runner.rules.names, watched)
        trace = worker.call(*job, limit=seconds + LIMITS.probe, most_bytes=LARGEST_MODEL)
    except Unfinished as why:
        if why.stop_reason.status != "unsupported":
            raise BadInput(f"{solver.name} could not be recorded: {why}", why.traceback) from None
    if not trace or not trace.parents:
        runner.perform(attempt, seconds)
        return RecordedSearch(solver, attempt.run, trace)
    if isinstance(solver.source, Frozen) and runner.rules.origins:
        trace.origins = runner.rules.origins  # the worker had only its text
    if trace.variables is not None:
        attempt.as_model(attempt.spec.backend)
        attempt.portable = True
    if trace.is_unreadable:  # an ordinary run says why
        runner.perform(attempt, seconds)
        return RecordedSearch(solver, attempt.run, trace, leaves_of(trace, runner.rules))
    attempt.collector.aliased[:] = trace.aliased
    attempt.collector.add([solution for _, solution in trace.solutions])
    if trace.cut_off:
        runner.end(attempt, attempt.run.stopped(StopReason.TIME, f"cut off {trace.cut_off}"))
    else:
        runner.complete(attempt, RunResult(Seconds(), trace.count, optimum=trace.optimum))
    return RecordedSearch(solver, attempt.run, trace, leaves_of(trace, runner.rules))
