"""Hand a solver to a worker, check what comes back, and say how it ended."""

import contextlib
import math
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median

from bothways import backends
from bothways.backends.textbook.names import is_textbook
from bothways.core.hindrances import Obstacle
from bothways.core.lessons import Lesson
from bothways.core.plain import Solution
from bothways.core.progress import Progress
from bothways.core.rules import Rules
from bothways.core.runs import Halt, Run, Seconds, Unfinished
from bothways.core.scores import rounded
from bothways.core.sources import Source
from bothways.engine.answers import ONLY_ONE, read_bare
from bothways.engine.attempt import Attempt
from bothways.engine.collector import Intake
from bothways.engine.forecast import by_probe, by_solutions
from bothways.engine.frozen import Frozen
from bothways.engine.habits import Manner, manners
from bothways.engine.long_count import count_in_pieces, is_long
from bothways.engine.plan import Choice, Request, require_within_limit
from bothways.engine.pool import Pool
from bothways.engine.preloading import load_submission
from bothways.engine.sender import ChangedLater, Solutions
from bothways.engine.solve import (
    Effort,
    ParametersGuessed,
    Readings,
    ReturnedModel,
    UsesSolver,
    Whole,
    solve,
)
from bothways.engine.store import Store
from bothways.engine.verdict.evidence import best_of
from bothways.process.messages import Message
from bothways.process.worker import SETUP_SECONDS
from bothways.solvers.spec import Order, forget
from bothways.solvers.submission import Submitted
from bothways.text.phrases import number

MOST_FAULTS = 20_000  # a run with this many has made its point
A_WHILE = 1.0  # seconds
LOADING_SECONDS = 10.0  # for importing a user's file, or the time limit if that is longer
UNTIMED_SECONDS = 2.0  # for setting up a run of a submission that has been loaded


@dataclass(frozen=True)
class Runner:
    """Runs solvers on one instance."""

    rules: Rules
    request: Request
    pool: Pool
    store: Store
    progress: Progress

    def pending(self, choice: Choice, backend: str, manner: Manner | None = None) -> Attempt:
        """An attempt that has not begun. If Ctrl-C comes first, this is its row."""
        solver, request, rules = choice.solver, self.request, self.rules
        require_within_limit(rules, solver)
        only_counting = request.task == "count" and not request.unique
        manner = manner or next(manners(rules, self.pool.habits[solver.source].manner))
        order = Order(
            source=solver.source,
            instance=rules.instance,
            defaults=rules.defaults,
            shape=rules.puzzle.wording.shape,
            task=request.task,
            backend=backend,
            most_listed=request.checked_when_counting if only_counting else None,
            unique=request.unique,
            given=manner.given,
            solves_itself=manner.solves_itself,
            synonyms=rules.puzzle.conventions.synonyms,
        )
        run = Run(solver=solver.name, side="handwritten").halted(Halt.NOT_BEGUN, "interrupted")
        attempt = Attempt(
            choice.on(backend, request.timeout), order, run, Intake(rules, self.store)
        )
        if solver.side == "model":
            attempt.as_model(backend)
        return attempt

    def perform(self, attempt: Attempt, limit: float) -> None:
        request, backend = self.request, attempt.order.backend
        if f"{attempt.choice.solver.name}@{backend}" in request.dropped:
            attempt.as_model(backend)
            attempt.portable = True
        if attempt.run.solver in request.dropped:
            attempt.run = attempt.run.halted(Halt.DROPPED, "too slow at a smaller size")
            return
        choice, order, optimising = attempt.choice, attempt.order, self.rules.sense is not None
        late = by_probe(choice, order, optimising, self.pool)
        if late := late or by_solutions(choice, order, self.expected):
            attempt.run, attempt.forecast = (
                attempt.run.halted(Halt.HOPELESS, late.reason),
                late.seconds,
            )
            return
        self.once(attempt, limit)
        if not isinstance(attempt.order.source, Lesson | Frozen):
            self._find_its_manner(attempt, limit)
        while len(attempt.reruns) + 1 < request.repeat and attempt.run.status == "complete":
            again = self.pending(attempt.choice, backend)
            self.once(again, attempt.choice.limit)
            attempt.reruns.append(again)
            attempt.run = _merged(attempt) if again.run.status == "complete" else again.run

    def _find_its_manner(self, attempt: Attempt, limit: float) -> None:
        """Call it in the other usual ways, for as long as there is a reason to."""
        source = attempt.order.source
        habit = self.pool.habits[source]
        if habit.is_renamed and not habit.is_probed and (found := self._probe(attempt, limit)):
            habit.manner, habit.has_answered = found.number, True
            self.once(again := self.pending(attempt.choice, attempt.order.backend), limit)
            vars(attempt).update(vars(again))
        for manner in islice(manners(self.rules, habit.manner), 1, None):
            if attempt.is_settled(habit):
                break
            if attempt.might_prefer(manner, habit):
                self.forget(source)
                self.once(
                    other := self.pending(attempt.choice, attempt.order.backend, manner), limit
                )
                if other.improves_on(attempt, manner):
                    vars(attempt).update(vars(other))
                    habit.manner = manner.number
                else:
                    self.forget(source)
        habit.has_answered |= attempt.has_answered
        run = attempt.run
        if run.obstacle is Obstacle.MISFIT and habit.is_renamed and not habit.has_answered:
            attempt.run = run.hindered(Obstacle.MISFIT, run.reason or "")

    def _probe(self, attempt: Attempt, limit: float) -> Manner | None:
        """The first manner in which it solves one of the puzzle's probes."""
        puzzle, source = self.rules.puzzle, attempt.order.source
        self.pool.habits[source].is_probed = True
        request = replace(self.request, task="first", unique=False)
        for instance in puzzle.conventions.probes:
            rules = Rules(puzzle, instance)
            for manner in manners(rules, 0, probing=True):
                if manner.solves_itself:
                    continue
                with contextlib.closing(Store()) as store:
                    runner = replace(self, rules=rules, request=request, store=store)
                    runner.once(trial := runner.pending(attempt.choice, "cpsat", manner), limit)
                    self.forget(source)
                    if trial.has_answered:
                        return manner
        return None

    def forget(self, source: Source) -> None:
        if not isinstance(source, Lesson):
            with contextlib.suppress(Unfinished):
                self.pool.worker(source).call(forget, source, limit=LOADING_SECONDS)

    def once(self, attempt: Attempt, limit: float) -> None:
        order, solver, spread = attempt.order, attempt.choice.solver, self.request.spread
        intake, worker = attempt.intake, self.pool.worker(order.source)
        attempt.run = attempt.run.halted(Halt.INTERRUPTED, "interrupted")
        listing = self._published if order.task == "all" else None
        habit, whole = self.pool.habits[order.source], list[Solution]()

        def listen(message: Message | None) -> None:
            match message:
                case ReturnedModel(backend):
                    attempt.portable = backend is None
                    attempt.as_model(backend or order.backend)
                case ParametersGuessed():
                    habit.is_renamed = True
                case UsesSolver():
                    habit.uses_solver = True
                case Whole(result):
                    whole[:] = [result]
                case ChangedLater(solution):
                    intake.aliased[:] = [solution]
                case Readings(readings) if 0 < len(readings) <= 2 and not intake.received:
                    # With any more, our checker would be doing the search.
                    intake.add([intake.likeliest(readings)])
                case Solutions(batch):
                    intake.add(batch)
            if intake.rejected + intake.undecided + intake.repeated > MOST_FAULTS:
                reason = f"gave over {number(MOST_FAULTS)} invalid or repeated solutions"
                raise Unfinished(Halt.REFUTED, reason)
            # Past `most_listed` a run only counts, and shows no pace.
            pace = attempt.pace if intake.received < (order.most_listed or math.inf) else None
            if pace and (late := pace.missed(intake.received, worker.used)):
                raise Unfinished(Halt.HOPELESS, late.reason)
            if self.rules.outline and attempt.portable and worker.used > A_WHILE:
                for optimum in intake.by_value if order.task != "first" else ():
                    self.progress.proved(optimum)
            self.progress.running(attempt.run.solver, intake.received, listing)

        ours = isinstance(order.source, Lesson | Frozen)
        loading = SETUP_SECONDS if ours else max(LOADING_SECONDS, min(limit, SETUP_SECONDS))
        try:
            if isinstance(order.source, Submitted):
                # Its process says when it is setting up, so it must not see the instance till then.
                wanted = (order.source, order.solves_itself)
                worker.call(load_submission, *wanted, limit=loading, setup_limit=loading)
                loading = UNTIMED_SECONDS
            if is_long(solver, order, spread):
                name = self.rules.puzzle.name
                effort = count_in_pieces(name, solver, order, spread, worker, limit, self.progress)
            else:
                worker.begin(solve, order)
                effort = worker.finish(limit, loading, listen, ours and _is_stoppable(attempt))
        except Unfinished as why:
            stopped = why.halt.status in ("stopped", "skipped")
            where = None if ours and stopped else why.traceback  # ours are merely slow
            run = replace(attempt.run, seconds=Seconds(search=worker.used if stopped else 0.0))
            run = replace(run, obstacle=why.obstacle)
            self.end(attempt, run.halted(why.halt, str(why), where))
            return
        if whole and (intake.earliest == whole or (not intake.distinct and intake.accepts(*whole))):
            attempt.intake, attempt.excuse = Intake(self.rules, self.store), ONLY_ONE
            attempt.intake.add(whole)
        setup = effort.seconds.setup + worker.loaded.get(attempt.need, 0.0)
        worker.loaded[attempt.need] = 0.0  # only the first run is charged for it
        self.complete(attempt, replace(effort, seconds=replace(effort.seconds, setup=setup)))

    def complete(self, attempt: Attempt, effort: Effort) -> None:
        rules, intake, unlisted = self.rules, attempt.intake, effort.unlisted or 0
        counts = self.request.task != "first"
        if effort.bare:
            known = self.pool.habits[attempt.order.source].has_answered
            solutions, attempt.excuse = read_bare(effort.bare, self.request.task, known, intake)
            intake.add(solutions)
        if not intake.received and effort.unlisted is None:
            intake.add(rules.ask(rules.puzzle.conventions.silence, "conventions"))
        attempt.optimum = effort.optimum
        run = replace(
            attempt.run,
            status="complete",
            halt=None,
            obstacle=None,
            reason=None,
            traceback=None,
            count=intake.distinct + intake.invalid + unlisted if counts else None,
            raw_count=intake.received + unlisted if counts else None,
            best=rounded(best_of(intake.by_value, rules.sense) if rules.sense else effort.optimum),
            nodes=effort.nodes,
            statistics=effort.statistics,
            seconds=effort.seconds,
            searches=(effort.seconds.search,),
            listed=effort.unlisted is None,
            partly_checked=bool(unlisted and intake.received),
        )
        self.end(attempt, run)

    def end(self, attempt: Attempt, run: Run) -> None:
        """An answer that could not be read proves nothing, however the run ended."""
        if attempt.intake.unreadable:
            run = attempt.run.hindered(Obstacle.UNREADABLE, attempt.intake.problem)
        attempt.run = run

    @property
    def _published(self) -> int | None:
        return self.rules.published.count if self.rules.published else None

    @property
    def expected(self) -> float | None:
        """Roughly how many solutions there are."""
        return self._published or self.rules.ask(
            self.rules.puzzle.conventions.roughly, "conventions"
        )


def _is_stoppable(attempt: Attempt) -> bool:
    """An optional backend may have a program or a library in the middle of something."""
    backend = attempt.run.backend
    return not backend or backend in backends.DEFAULT or is_textbook(backend)


def _merged(attempt: Attempt) -> Run:
    run, latest = attempt.run, attempt.reruns[-1].run
    searches = (*run.searches, latest.seconds.search)
    return replace(run, searches=searches, seconds=replace(run.seconds, search=median(searches)))
