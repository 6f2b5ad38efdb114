"""One submission answers the test set. Each instance is judged as `check` would judge it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bothways.commands.check.functions import FunctionSubject
from bothways.commands.check.kinds import FLUKES
from bothways.commands.check.result import Check, Failure, Trial
from bothways.commands.check.scope import Scope, is_of
from bothways.commands.check.search import CounterexampleSearch
from bothways.commands.check.shrinking import smaller_instances
from bothways.commands.check.tally import Tried
from bothways.commands.grade.reference_answers import ReferenceAnswers
from bothways.commands.grade.result import Deduction, Mark, Penalty, Refutation, TestSet
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance, Solution
from bothways.core.progress import Progress
from bothways.core.results import Comparison, MissingEvidence
from bothways.core.runs import Budgeted, StopReason, Unfinished
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.problem.rules import PuzzleRules
from bothways.solvers.nodes import against_budget
from bothways.solvers.spec import spec_for
from bothways.solvers.submission import Submitted

STRIKES = (
    3  # times that it may overrun a limit, among the instances with solutions or those without
)
TRACING = 50  # counting nodes may take this many times the limit

_LIMITS = (StopReason.TIME, StopReason.MEMORY)
_TIME_LIMITS = (StopReason.TIME, StopReason.LOADING)


class Grading(FunctionSubject):
    def __init__(
        self, test_set: TestSet, answers: ReferenceAnswers, request: Request, pool: Pool
    ) -> None:
        """The request has the submission's function, and its adapter."""
        super().__init__(Scope(test_set.puzzle, test_set.size), request, pool)
        self._test_set, self._answers = test_set, answers
        self._trials: dict[int, Trial] = {}
        self._recurses = False
        self._beyond: tuple[Instance, Solution] | None = None  # what the references lack

    def _compare(self, instance: Instance, request: Request) -> Comparison:
        """To find what the references lack is no fault, so the rest is judged without them."""
        found = self._answers.compare(instance, request, self._pool)
        ours = {run.solver for run in found.runs if run.function != self._user_solver.name}
        against = [fault for fault in found.faults if fault.solver in ours]
        lack = next((f for f in against if f.blamed and f.kind in ("missing", "best")), None)
        if not lack:
            return found
        shown = found.sample[0] if lack.kind == "best" and found.sample else lack.solution
        self._beyond = self._beyond or (instance, shown)
        faults = tuple(fault for fault in found.faults if fault not in against)
        return replace(found, faults=faults, verdict="disagree" if faults else "agree")

    def refutation(self, submission: str) -> Refutation | None:
        return Refutation(submission, *self._beyond) if self._beyond else None

    def smaller(self, value: Instance) -> Iterable[Instance]:
        legal = [] if self._puzzle.validate else [q.instance for q in self._test_set.questions]
        return filter(self._scope.admits, smaller_instances(self._puzzle, value, legal))

    def losses(self) -> list[Deduction | None]:
        losses: list[Deduction | None] = []
        strikes, is_timed = Counter[bool](), False
        for at, question in enumerate(self._test_set.questions):
            if (strikes[question.solvable] if None in losses else strikes.total()) >= STRIKES:
                losses.append(Deduction(StopReason.NOT_BEGUN, is_timed=is_timed))
                continue
            losses.append(loss := self._answer(at))
            stop_reason = _stop_reason_of(self._trials.get(at, Trial()))
            strikes[question.solvable] += stop_reason in _LIMITS or bool(loss and loss.is_timed)
            is_timed |= stop_reason is StopReason.TIME or bool(loss and loss.is_timed)
        if self._recurses:  # so it answered the others without needing its search
            losses = [None if loss == Deduction(Budgeted.NO_RECURSION) else loss for loss in losses]
        return self._unless_empty_handed(self._unless_confined(losses))

    def explained(self, mark: Mark) -> Check | None:
        """The smallest failure, or else the first instance that it could not answer."""
        search = CounterexampleSearch[Instance](
            self, Progress(), self._test_set.seconds, self._test_set.seed
        )
        tried, questions = list[Tried[Instance]](), self._test_set.questions
        for at, (question, loss) in enumerate(zip(questions, mark.losses)):
            if not loss:
                search.passed.append((0, question.instance, 0.0))
            elif mark.is_due_to(loss):
                tried.append(Tried(0, question.instance, self._trials.get(at, Trial())))
        if not tried or not tried[0].trial.failure:
            return None
        if mark.status == "wrong":
            search.failing = next((each for each in tried if self.is_final(each.trial)), tried[0])
        elif mark.status == "slow":
            search.stuck = tried[0]
        else:
            search.unusable = tried[0]
        search.tried = len(questions)
        return search.conclude(
            solver=self._user_solver.name, subject=self._puzzle.name, references=()
        )

    def _answer(self, at: int) -> Deduction | None:
        """Nodes are counted first, so that no clock need decide."""
        instance, seconds = self._test_set.questions[at].instance, self._test_set.seconds
        over = self._over_budget(instance, seconds)
        if over and over.miss is Budgeted.OVER:
            return over
        try:
            trial = self.attempt(instance, seconds)
        except BadInput as error:  # such as a function that is not there
            return Deduction(StopReason.UNREADABLE, str(error))
        loss = self._loss(trial)
        if not loss and over and over.is_timed:
            over = self._over_budget(instance, seconds * TRACING)
        self._trials[at] = trial
        return loss or over

    def _over_budget(self, instance: Instance, seconds: float) -> Deduction | None:
        """In a worker of its own, which leaves the solver's globals as they would have been."""
        if not (most := self._test_set.max_nodes):
            return None
        own, request = self._user_solver.source, self._request
        assert isinstance(own, Submitted)
        source = replace(own, scratch=own.scratch.with_name("counting"))
        spec = spec_for(source, PuzzleRules(self._puzzle, instance), request.adapters[own])
        worker, spec = (
            self._pool.worker(source),
            replace(spec, task=request.task, unique=request.unique),
        )
        try:
            outcome = worker.call(
                against_budget, spec, most, limit=seconds, setup_limit=LIMITS.loading, strict=True
            )
        except (Unfinished, BadInput) as why:
            is_timed = isinstance(why, Unfinished) and why.stop_reason in _TIME_LIMITS
            return Deduction(Budgeted.UNWATCHED, str(why), is_timed=is_timed)
        self._recurses |= outcome in (Budgeted.WITHIN, Budgeted.OVER)
        return None if outcome is Budgeted.WITHIN else Deduction(outcome)

    def _loss(self, trial: Trial) -> Deduction | None:
        if trial.skipped:
            why, words = trial.skipped
            return Deduction(why if isinstance(why, StopReason) else StopReason.DECLINED, words)
        if trial.failure is Failure.WRONG:
            return Deduction(trial.faults[0].kind)
        if trial.failure is Failure.ALIASED:
            return Deduction(Penalty.ALIASED)
        theirs = trial.comparisons[0].runs[0]
        stop = theirs.stop_reason
        if stop and (trial.failure in (Failure.CRASH, Failure.LATE) or stop is StopReason.LOADING):
            return Deduction(stop, theirs.reason or "", is_timed=stop in _TIME_LIMITS)
        # A published count can confirm a trial whose process only says that it was stopped.
        if trial.failure or not trial.confirmed or theirs.status != "complete":
            return Deduction(StopReason.UNREADABLE, theirs.reason or "")
        inconclusive = trial.comparisons[0].inconclusive
        if inconclusive and inconclusive.cause is MissingEvidence.UNSCORED:
            words = "the puzzle's model gives its solution no value"
            return Deduction(StopReason.UNREADABLE, words)
        if theirs.listed or self._test_set.task == "count":
            return None
        return Deduction(Penalty.ONLY_COUNTS)

    def _unless_empty_handed(self, losses: list[Deduction | None]) -> list[Deduction | None]:
        """Finding no solution earns a mark only for a solver that can find one."""
        asked = [loss for q, loss in zip(self._test_set.questions, losses) if q.needs_answer]
        if asked and all(asked) and not self._beyond:
            return [loss or Deduction(Penalty.FINDS_NOTHING) for loss in losses]
        return losses

    def _unless_confined(self, losses: list[Deduction | None]) -> list[Deduction | None]:
        """As in `check`, crashing only on kinds such as 4×4 sudokus does not make it wrong."""
        crashes = {at for at, loss in enumerate(losses) if loss and loss.miss is StopReason.CRASH}
        covered, names = set[int](), []
        for kind in self._puzzle.conventions.kinds if crashes and None in losses else ():
            questions = enumerate(self._test_set.questions)
            own = {at for at, q in questions if is_of(kind, self._puzzle, q.instance, q.solvable)}
            if own & crashes - covered and sum(not losses[at] for at in own) <= FLUKES:
                covered |= own
                names.append(kind.name)
        exempt = crashes if crashes <= covered else set()
        confined = Deduction(Penalty.CONFINED, names=tuple(names))
        return [confined if at in exempt else loss for at, loss in enumerate(losses)]


def _stop_reason_of(trial: Trial) -> StopReason | None:
    """A run that gives a wrong answer may go on to overrun a limit as well."""
    return trial.comparisons[0].runs[0].stop_reason if trial.comparisons else None
