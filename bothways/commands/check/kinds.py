"""Check a function, and if it fails, find out whether that is only on one kind of instance."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from bothways.commands.check.functions import FunctionSubject, last_probe
from bothways.commands.check.result import Check, Failure, Trial, Unproven
from bothways.commands.check.scope import Scope, bare, is_of, sizes_from
from bothways.commands.check.search import CounterexampleSearch
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.progress import Progress
from bothways.core.puzzle import Kind, Puzzle
from bothways.engine.compare import adapted
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.solvers.loading import InFile
from bothways.solvers.programs import Command, Program

FLUKES = 3  # instances of a kind that a solver may pass without being meant for that kind
CHESSBOARD = 8
SIZES = 16  # to try, before saying that a solver is right on just one


def check_function(
    puzzle: Puzzle,
    request: Request,
    seed: int,
    budget: float,
    progress: Progress,
    size: int | None = None,
) -> Check:
    if not puzzle.random:
        raise BadInput(f"check needs instances to try; give {puzzle.name} a `random` function")
    with Pool(request.memory) as pool:
        request = replace(request, solvers=puzzle.references)
        request = adapted(puzzle, last_probe(Scope(puzzle, size)), request, pool)
        (user_solver,) = request.user_solvers
        adapter = request.adapters[user_solver.source]
        is_for_one = adapter.gives_one and adapter.is_proven and request.task == "all"
        request = replace(request, task="first") if is_for_one else request
        layout = adapter.layout if adapter.is_proven else None
        if layout and (console := puzzle.conventions.console) and size is None:
            size = console.size
        source = user_solver.source
        conclude = partial(
            CounterexampleSearch.conclude,
            solver=user_solver.name,
            subject=puzzle.name,
            references=tuple(puzzle.references),
            in_file=isinstance(source, InFile | Program),
            command=source.words if isinstance(source, Command) else (),
            is_for_one=is_for_one,
            is_printed=bool(layout),
            ignores_input=bool(layout and layout.only),
            backends=tuple(request.backends),
            size=size,
            adapter=str(adapter),
        )

        def search(scope: Scope) -> CounterexampleSearch[Instance]:
            subject = FunctionSubject(scope, request, pool)
            found = CounterexampleSearch(
                subject, progress, request.timeout, seed, request.threads, subject.in_batches()
            ).look(budget)
            hangs = found.failing and found.failing.trial.failure is Failure.LATE
            return found.without_blame() if hangs and not adapter.may_blame else found

        scope = Scope(puzzle, size, layout=layout)
        searches = [search(scope)]
        if size is None and not layout and (only := _its_one_size(puzzle, searches[0])):
            found = conclude(searches[0].without_blame())
            return replace(found, inconclusive=Unproven.FIXED, size=only)
        while kind := _kind_at_fault(searches[-1], scope):
            scope = replace(scope, size=kind.size or scope.size, without=(*scope.without, kind))
            searches.append(search(scope))
        return _combined(searches, scope, conclude)


def _kind_at_fault(search: CounterexampleSearch[Instance], scope: Scope) -> Kind | None:
    if search.interrupted or not (trouble := search.trouble) or trouble.trial.never_called:
        return None
    puzzle, solvable = scope.puzzle, trouble.trial.comparisons[0].solvable
    for kind in puzzle.conventions.kinds:
        passes = sum(is_of(kind, puzzle, value, True) for _, value, _ in search.passed)
        is_new = kind not in scope.without and not (kind.size and scope.size)
        if is_new and passes <= FLUKES and is_of(kind, puzzle, trouble.value, solvable):
            return kind
    return None


def _combined(
    searches: list[CounterexampleSearch[Instance]],
    scope: Scope,
    conclude: Callable[[CounterexampleSearch[Instance]], Check],
) -> Check:
    """A wrong answer is evidence wherever it is. A crash on a kind that was left out is not."""
    *narrowed, last = searches
    wrong = next(
        (s for s in narrowed if s.failing and s.failing.trial.failure is not Failure.CRASH), None
    )
    is_telling = last.failing or (last.trouble and not wrong)
    if not narrowed or (is_telling and not _alike(narrowed[0], last)):
        return replace(conclude(last), size=scope.size)
    first = wrong or narrowed[0]
    first.interrupted = last.interrupted
    if not last.passes:
        return conclude(first)
    if not wrong:
        first = first.without_blame()
    found = replace(
        conclude(first), confined=scope.without, passed_elsewhere=last.tried, size=scope.size
    )
    return found if wrong else replace(found, inconclusive=Unproven.CONFINED)


def _alike(a: CounterexampleSearch[Instance], b: CounterexampleSearch[Instance]) -> bool:
    causes = [each.failing and each.failing.trial.faults[0].cause for each in (a, b)]
    return bool(causes[0]) and causes[0] == causes[1]


def _its_one_size(puzzle: Puzzle, search: CounterexampleSearch[Instance]) -> int | None:
    """The size, if it turns out to be right on just one."""
    trouble = search.failing or search.unusable
    if search.interrupted or not trouble or trouble.trial.never_called:
        return None
    if search.failing and search.solved:
        return None
    like, right = search.subject.random(Random(0), 1), list[int]()
    sizes = sorted(size for size in sizes_from(puzzle, search.subject.random) if size > 2)[:SIZES]
    for size in [*sizes, CHESSBOARD]:
        if len(right) == 2 or (right and size not in sizes):
            break
        if size not in right and (instance := bare(puzzle, like, size)):
            trial = search.subject.attempt(instance, LIMITS.warm_up)
            if _solves(trial):
                right.append(size)
    return right[0] if len(right) == 1 else None


def _solves(trial: Trial) -> bool:
    """A bare count can be right by chance, so it does not show what a solver was written for."""
    if trial.failure or trial.skipped:
        return False
    (found,) = trial.comparisons
    return found.solvable and all(run.listed for run in found.runs)
