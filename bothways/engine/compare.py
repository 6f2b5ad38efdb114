"""The main job: run the chosen solvers on an instance, and judge the runs."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bothways.core.errors import BadInput
from bothways.core.lessons import Lesson
from bothways.core.problem import Problem, StandaloneModel
from bothways.core.progress import Progress
from bothways.core.puzzle import Answer, Case
from bothways.core.results import Comparison, Incumbent
from bothways.core.rules import Rules
from bothways.core.runs import NEVER_CALLED, Run
from bothways.core.scores import rounded
from bothways.engine.adapting import unsettled, with_adapters
from bothways.engine.attempt import Attempt
from bothways.engine.blame import read_in_context, withhold_blame
from bothways.engine.capturing import model_rules
from bothways.engine.diagnosis import ask_model, diagnosed
from bothways.engine.diagnosis_jobs import best_among
from bothways.engine.explaining import with_lines
from bothways.engine.frozen import Frozen
from bothways.engine.gathering import gather
from bothways.engine.long_count import passed_over
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.runner import Runner
from bothways.engine.schedule import run_all
from bothways.engine.store import Store
from bothways.engine.verdict.decision import decide
from bothways.engine.verdict.evidence import Evidence, Standard, best_incumbent
from bothways.problem.rules import PuzzleRules

MOST_SCORED = 50  # solutions of one run, by a model's objective
SAMPLE = 100  # a comparison keeps this few solutions unasked, to draw conclusions from
KEPT_VALUES = 100_000  # and of a standalone model, as many solutions as hold this many values


def compare(
    problem: Problem, case: Case, request: Request, pool: Pool, progress: Progress | None = None
) -> Comparison:
    """On Ctrl-C this still returns a comparison, of what had finished, marked as interrupted."""
    attempts: list[Attempt] = []
    with running(problem, case, request, pool, progress) as runner:
        try:
            run_all(runner, attempts)
        except KeyboardInterrupt:
            return judged(runner, case, attempts, interrupted=True)
        return with_lines(judged(runner, case, attempts), runner)


@contextlib.contextmanager
def running(
    problem: Problem, case: Case, request: Request, pool: Pool, progress: Progress | None = None
) -> Iterator[Runner]:
    if isinstance(problem, StandaloneModel):
        (progress or Progress()).running(f"running {problem.name}")
        rules: Rules = model_rules(problem, case, request, pool)
    else:
        rules = PuzzleRules(problem, case.instance, request.unique, case.names)
    request = with_adapters(rules, request, pool, progress or Progress())
    request = replace(request, passed_over=passed_over(problem, rules.instance, request))
    with contextlib.closing(Store()) as store:
        yield Runner(rules, request, pool, store, progress or Progress())


def adapted(problem: Problem, case: Case, request: Request, pool: Pool) -> Request:
    """The request with its adapters settled, for a command that compares on many instances."""
    if not unsettled(problem.solvers, request):
        return request
    with running(problem, case, request, pool) as runner:
        return replace(runner.request, passed_over=request.passed_over)


def judged(
    runner: Runner, case: Case, attempts: Sequence[Attempt], interrupted: bool = False
) -> Comparison:
    request = runner.request
    _require_working_checker(runner.rules.problem, attempts)
    read_in_context(runner, attempts)
    if not interrupted:
        _score_by_the_model(runner, attempts)
    evidence, standard = gather(runner, attempts)
    decision = decide(evidence, standard, interrupted)
    if withhold_blame(runner, attempts, decision.faults):
        evidence, standard = gather(runner, attempts)
        decision = decide(evidence, standard, interrupted)
    faults = decision.faults
    if faults and request.diagnose and not interrupted:
        try:
            faults = diagnosed(runner, attempts, faults, standard.best or 0)
        except KeyboardInterrupt:
            interrupted = True

    # Under --first each run may have found another solution, and one is what was asked for.
    most = min(standard.known, 1) if request.task == "first" else standard.known
    wanted = min(most, max(request.show or 0, _kept_unasked(runner.rules, most)))
    sample = tuple(runner.store.least(int(wanted), standard.best or 0)) if wanted else ()
    answer, best = None, decision.best
    if (
        runner.rules.is_own_checker
        and not faults
        and any(a.portable and standard.best in a.collector.by_value for a in attempts)
    ):
        best = rounded(standard.best)  # a backend gives no solution until it is proved optimal
    if decision.verdict in ("agree", "solved"):
        families = request.unique and decision.count  # which are not a number of solutions
        answer = Answer(None if families else decision.count, sample, decision.best, standard.known)
    elif not faults and standard.checked and standard.known and not standard.sense:
        # A checked solution proves something even if no run finished, unless it has to be optimal.
        answer = Answer(None, sample, None, standard.known)
    return Comparison(
        rules=runner.rules,
        case=replace(case, instance=runner.rules.instance, arguments=()),
        task=request.task,
        runs=tuple(map(_with_adapter, attempts)),
        faults=faults,
        verdict=decision.verdict,
        inconclusive=decision.inconclusive,
        count=decision.count,
        best=best,
        seen=standard.known,
        published=standard.published,
        sample=sample,
        solutions=None if request.show is None else sample[: int(min(request.show, len(sample)))],
        answer=answer,
        incumbent=_incumbent(evidence, standard) if best is None and not faults else None,
        is_race=bool(request.user_solvers or request.backends),
        interrupted=interrupted,
    )


def _incumbent(evidence: Sequence[Evidence], standard: Standard) -> Incumbent | None:
    if not (found := best_incumbent(evidence, standard.sense)):
        return None
    solver, value, solution = found
    return Incumbent(solver, rounded(value) or 0, solution)


def _kept_unasked(rules: Rules, known: int) -> int:
    if known <= SAMPLE:
        return known
    return max(KEPT_VALUES // max(len(rules.outline.names), 1), 1) if rules.outline else 0


def _score_by_the_model(runner: Runner, attempts: Sequence[Attempt]) -> None:
    """If only a model says what is best, hold the other runs' solutions to its objective.

    The objective of a user's model does not count where the puzzle has solvers of its own, for
    those say what the question is. Nor does the value that it reports.
    """
    own = runner.rules.problem.solvers
    scored = (a for a in attempts if a.run.side == "model" and a.optimum is not None)
    models = (a for a in scored if a.choice.solver in own or not own)
    if runner.rules.sense or runner.rules.is_own_checker or not (model := next(models, None)):
        return
    for attempt in attempts:
        if own and attempt.choice.solver not in own:
            attempt.optimum, attempt.run = None, replace(attempt.run, best=None)
        if runner.rules.problem.conventions.has_one_answer:  # the checker accepts only the best
            continue
        if attempt.optimum is None and 0 < attempt.collector.distinct <= MOST_SCORED:
            solutions = list(runner.store.on_page(attempt.collector.page))
            attempt.optimum = ask_model(runner, model, best_among, solutions)
        if attempt.optimum is None and attempt.collector.distinct:
            attempt.unscored = runner.request.task == "first"


def _with_adapter(attempt: Attempt) -> Run:
    """Its run, which says how a user's function was called and read."""
    is_ours = isinstance(attempt.spec.source, Lesson | Frozen)
    if is_ours or attempt.run.stop_reason in NEVER_CALLED:
        return attempt.run
    adapter = attempt.spec.adapter
    return replace(attempt.run, adapter=str(adapter), is_program=adapter.is_program)


def _require_working_checker(problem: Problem, attempts: Sequence[Attempt]) -> None:
    """If it raises an exception on all that the puzzle's own solvers find, it is to blame."""
    own = [
        a.collector for a in attempts if a.choice.solver in problem.solvers and a.collector.received
    ]
    if own and all(collector.undecided == collector.received for collector in own):
        raise BadInput(f"{problem.name}'s check fails on every solution: {own[0].error}")
