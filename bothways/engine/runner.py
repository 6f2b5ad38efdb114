"""Hand a solver to a worker, check what comes back, and say how it ended."""

import math
from dataclasses import dataclass, replace
from statistics import median

from bothways import backends
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Solver
from bothways.core.rules import Rules
from bothways.core.runs import Run, Seconds, StopReason, Unfinished
from bothways.core.scores import rounded
from bothways.engine.attempt import Attempt
from bothways.engine.collector import Collector
from bothways.engine.forecast import by_probe, by_solutions
from bothways.engine.frozen import Frozen
from bothways.engine.history import History
from bothways.engine.improvements import Bounded, Improved, Proved
from bothways.engine.long_count import count_in_pieces, is_long
from bothways.engine.plan import Choice, Request, require_within_limit
from bothways.engine.pool import Pool
from bothways.engine.preloading import load_submission
from bothways.engine.recording import replay
from bothways.engine.sender import ChangedLater, Solutions
from bothways.engine.solve import (
    ReturnedModel,
    RunResult,
    solve,
)
from bothways.engine.store import Store
from bothways.engine.verdict.evidence import best_of
from bothways.model.rules import ModelRules
from bothways.process.messages import Message
from bothways.process.worker import Worker
from bothways.solvers.adapter import Adapter
from bothways.solvers.incumbents import BestNode
from bothways.solvers.spec import spec_for
from bothways.solvers.submission import Submitted
from bothways.text.phrases import number

MOST_FAULTS = 20_000  # a run with this many has made its point


@dataclass(frozen=True)
class Runner:
    """Runs solvers on one instance."""

    rules: Rules
    request: Request
    pool: Pool
    store: Store
    progress: Progress

    def pending(self, choice: Choice, backend: str) -> Attempt:
        """An attempt that has not begun. If Ctrl-C comes first, this is its row."""
        solver, request, rules = choice.solver, self.request, self.rules
        require_within_limit(rules, solver)
        only_counting = request.task == "count" and not request.unique
        spec = replace(
            spec_for(solver.source, rules, request.adapters.get(solver.source, Adapter())),
            task=request.task,
            backend=backend,
            parameters=self._parameters(solver),
            most_listed=request.checked_when_counting if only_counting else None,
            unique=request.unique,
        )
        run = Run(solver=solver.name, side="handwritten").stopped(
            StopReason.NOT_BEGUN, "interrupted"
        )
        choice = choice.on(backend, request.timeout)
        if request.timeout is None and (own := backends.own_time_limit(backend, spec.parameters)):
            choice = replace(choice, limit=max(choice.limit, own + LIMITS.run))  # with its build
        attempt = Attempt(choice, spec, run, Collector(rules, self.store), History(rules))
        if solver.side == "model":
            attempt.as_model(backend)
        return attempt

    def worker_for(self, attempt: Attempt) -> Worker:
        spec, is_rung = attempt.spec, attempt.choice.solver.side == "handwritten"
        return self.pool.worker_on(spec.source, "" if is_rung else spec.backend)

    def _parameters(self, solver: Solver) -> str | None:
        """CP-SAT's parameters for a user's model, and None for one that keeps to one thread."""
        if isinstance(self.rules, ModelRules) and isinstance(solver.source, Frozen):
            return self.rules.model.captured.parameters or ""
        is_users = any(solver.source == each.source for each in self.request.user_solvers)
        return "" if self.request.portfolio and is_users else None

    def perform(self, attempt: Attempt, limit: float) -> None:
        request, backend = self.request, attempt.spec.backend
        if f"{attempt.choice.solver.name}@{backend}" in request.dropped:
            attempt.as_model(backend)
            attempt.portable = True
        if attempt.run.solver in request.dropped:
            attempt.run = attempt.run.stopped(StopReason.NOT_BEGUN, "too slow at a smaller size")
            return
        choice, spec, optimising = attempt.choice, attempt.spec, self.rules.sense is not None
        late = by_probe(choice, spec, optimising, self.pool)
        if late := late or by_solutions(choice, spec, self.expected):
            attempt.run, attempt.forecast = (
                attempt.run.stopped(StopReason.HOPELESS, late.reason),
                late.seconds,
            )
            return
        if self._can_watch(attempt):
            self._watch(attempt, limit)
        else:
            self.once(attempt, limit)
        while len(attempt.reruns) + 1 < request.repeat and attempt.run.status == "complete":
            again = self.pending(attempt.choice, backend)
            self.once(again, attempt.choice.limit)
            attempt.reruns.append(again)
            attempt.run = _merged(attempt) if again.run.status == "complete" else again.run

    def _can_watch(self, attempt: Attempt) -> bool:
        is_rung = isinstance(attempt.spec.source, Lesson) and attempt.run.side == "handwritten"
        return bool(
            is_rung and self.request.incumbents and self.rules.problem.conventions.incumbent
        )

    def _watch(self, attempt: Attempt, limit: float) -> None:
        """Run a copy that reports its incumbents. If that finishes, time the lesson itself."""
        spec = attempt.spec
        attempt.spec = replace(spec, watched=self.rules.problem.conventions.watched)
        try:
            self.once(attempt, limit)
        finally:
            attempt.spec = spec
        if attempt.run.status == "complete" and attempt.history.was_watched:
            timed = self.pending(attempt.choice, spec.backend)
            self.once(timed, LIMITS.backstop(limit))  # it is known to finish
            if timed.run.status == "complete":
                seconds = replace(attempt.run.seconds, search=timed.run.seconds.search)
                attempt.run = replace(attempt.run, seconds=seconds, searches=timed.run.searches)

    def once(self, attempt: Attempt, limit: float) -> None:
        spec, solver, spread = attempt.spec, attempt.choice.solver, self.request.spread
        collector, worker = attempt.collector, self.worker_for(attempt)
        attempt.run = attempt.run.stopped(StopReason.INTERRUPTED, "interrupted")
        history = attempt.history = History(self.rules, exact=isinstance(spec.source, Frozen))
        listing = self._published if spec.task == "all" else None

        def listen(message: Message | None) -> None:
            match message:
                case ReturnedModel(backend):
                    attempt.portable = backend is None
                    worker.is_parallel = attempt.portable and spec.parameters is not None
                    attempt.as_model(backend or spec.backend)
                case ChangedLater(solution):
                    collector.aliased[:] = [solution]
                case Solutions(batch):
                    collector.add(batch)
                case _ if isinstance(spec.source, Submitted):
                    pass  # only answers earn marks, so no time goes on what it says on the way
                case Improved():
                    history.improved(message)
                case BestNode():
                    history.reached(message)
                case Bounded():
                    history.bounded(message)
                case Proved(seconds):
                    history.proved_at = seconds
            history.catch_up()
            if collector.rejected + collector.undecided + collector.repeated > MOST_FAULTS:
                reason = f"gave over {number(MOST_FAULTS)} invalid or repeated solutions"
                raise Unfinished(StopReason.REFUTED, reason)
            # Past `most_listed` a run only counts, and shows no pace.
            pace = attempt.pace if collector.received < (spec.most_listed or math.inf) else None
            if pace and (late := pace.missed(collector.received, worker.used)):
                raise Unfinished(StopReason.HOPELESS, late.reason)
            if self.rules.is_own_checker and attempt.portable and worker.used > LIMITS.warm_up:
                for optimum in collector.by_value if spec.task != "first" else ():
                    self.progress.proved(optimum)
            self.progress.running(attempt.run.solver, collector.received, listing)
            self.progress.improving(history.incumbent, history.bound)

        ours = isinstance(spec.source, Lesson | Frozen) and not attempt.plugins
        loading = LIMITS.startup if ours else max(LIMITS.loading, min(limit, LIMITS.startup))
        try:
            if isinstance(spec.source, Submitted):
                # Its process says when it is setting up, so it must not see the instance till then.
                wanted = (spec.source, spec.adapter)
                worker.call(
                    load_submission, *wanted, limit=loading, setup_limit=loading, strict=True
                )
                loading = LIMITS.setup
            if spec.source in self.request.recorded:
                result = replay(self.request.recorded[spec.source], listen)
            elif is_long(solver, spec, spread):
                name = self.rules.problem.name
                result = count_in_pieces(name, solver, spec, spread, worker, limit, self.progress)
            else:
                worker.begin(solve, spec, strict=not ours)
                result = worker.finish(limit, loading, listen, ours and _is_stoppable(attempt))
        except KeyboardInterrupt:
            self.end(attempt, replace(attempt.run, seconds=Seconds(search=worker.used)))
            raise
        except Unfinished as why:
            stopped = why.stop_reason.status in ("stopped", "skipped")
            where = None if ours and stopped else why.traceback  # ours are merely slow
            run = replace(attempt.run, seconds=Seconds(search=worker.used if stopped else 0.0))
            run = replace(run, used=worker.used)
            self.end(attempt, run.stopped(why.stop_reason, str(why), where))
            return
        attempt.run = replace(attempt.run, used=worker.used)
        setup = result.seconds.setup + worker.loaded.get(attempt.need, 0.0)
        worker.loaded[attempt.need] = 0.0  # only the first run is charged for it
        self.complete(attempt, replace(result, seconds=replace(result.seconds, setup=setup)))

    def complete(self, attempt: Attempt, result: RunResult) -> None:
        rules, collector, unlisted = self.rules, attempt.collector, result.unlisted or 0
        counts = self.request.task != "first"
        if not collector.received and result.unlisted is None:
            collector.add(rules.ask(rules.problem.conventions.silence, "conventions"))
        attempt.optimum = result.optimum
        run = replace(
            attempt.run,
            status="complete",
            stop_reason=None,
            reason=None,
            traceback=None,
            count=collector.distinct + collector.invalid + unlisted if counts else None,
            raw_count=collector.received + unlisted if counts else None,
            best=rounded(
                best_of(collector.by_value, rules.sense) if rules.sense else result.optimum
            ),
            nodes=result.nodes,
            statistics=result.statistics,
            seconds=result.seconds,
            searches=(result.seconds.search,),
            listed=result.unlisted is None,
            partly_checked=bool(unlisted and collector.received),
        )
        self.end(attempt, run)

    def end(self, attempt: Attempt, run: Run) -> None:
        """Record how the run ended. It is unusable if its answers could not be read."""
        run = attempt.history.concluded(run, attempt.collector.by_value)
        if attempt.collector.unreadable:
            run = attempt.run.unusable(StopReason.UNREADABLE, attempt.collector.problem)
        attempt.run = run

    @property
    def _published(self) -> int | None:
        return self.rules.published.count if self.rules.published else None

    @property
    def expected(self) -> float | None:
        """Roughly how many solutions there are."""
        return self._published or self.rules.ask(
            self.rules.problem.conventions.roughly, "conventions"
        )


def _is_stoppable(attempt: Attempt) -> bool:
    """An optional backend may have a program or a library in the middle of something."""
    backend = attempt.run.backend
    return not backend or backends.capabilities(backend).stoppable


def _merged(attempt: Attempt) -> Run:
    run, latest = attempt.run, attempt.reruns[-1].run
    searches = (*run.searches, latest.seconds.search)
    return replace(run, searches=searches, seconds=replace(run.seconds, search=median(searches)))
