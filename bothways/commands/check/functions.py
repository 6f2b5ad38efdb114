"""Try a user's backtracker, counter or model against the answers on which our halves agree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random

from bothways.commands.check.result import Failure, Skip, Trial
from bothways.commands.check.scope import Generator, Scope
from bothways.commands.check.screening import screen, trusted_rung
from bothways.commands.check.search import AttemptSome, CounterexampleSearch
from bothways.commands.check.shrinking import generated, smaller_instances
from bothways.commands.check.tally import Tried
from bothways.core.errors import BadInput
from bothways.core.faults import Differs, EndsEarly, Fault, FaultKind, OwnWords, Unsteady
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.plain import Instance
from bothways.core.puzzle import Case
from bothways.core.results import Comparison
from bothways.core.runs import UNUSABLE, Run, StopReason
from bothways.engine.compare import compare
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.recording import Outcome
from bothways.formats.instances import from_python
from bothways.problem.calls import guarded

_LEFT_OUT = Trial(skipped=(Skip.UNPROMISED, ""))
_FAILING = (StopReason.CRASH, StopReason.TIME, StopReason.MEMORY, StopReason.LOADING, *UNUSABLE)


def edge_cases(scope: Scope) -> Iterable[Instance]:
    return filter(scope.admits, map(partial(from_python, scope.puzzle), scope.puzzle.edge_cases))


def generator(scope: Scope) -> Generator:
    def random(rng: Random, size: int) -> Instance:
        assert scope.puzzle.random
        with guarded(f"{scope.puzzle.name}'s random"):
            return from_python(scope.puzzle, scope.puzzle.random(rng, size))

    return scope.narrowed(random)


def last_probe(scope: Scope) -> Case:
    """An instance within the scope, on which to settle an adapter if the puzzle's probes do not."""
    return Case(generator(scope)(Random("probe"), 3))


class FunctionSubject:
    def __init__(self, scope: Scope, request: Request, pool: Pool) -> None:
        (self._user_solver,) = request.user_solvers
        self._scope, self._puzzle, self._pool = scope, scope.puzzle, pool
        self.random = generator(scope)
        self._longest = request.timeout or LIMITS.suspected_hang
        self._request = replace(
            request,
            solvers=scope.puzzle.references,
            backends=request.backends or ["cpsat"],
            timeout=LIMITS.instance,
            node_seconds=0,
            diagnose=False,
        )
        self._refused: dict[frozenset[str], Trial] = {}  # by the parameters that it cannot take

    def edge_cases(self) -> Iterable[Instance]:
        return edge_cases(self._scope)

    def smaller(self, value: Instance) -> Iterable[Instance]:
        return filter(self._scope.admits, smaller_instances(self._puzzle, value, self._legal))

    @cached_property
    def _legal(self) -> list[Instance]:
        """A puzzle that cannot validate an instance vouches only for those that it makes."""
        return [] if self._puzzle.validate else [*self.edge_cases(), *generated(self.random)]

    def is_final(self, trial: Trial) -> bool:
        # With only one solution, a list that is changed after it is stored just looks invalid.
        return (
            trial.failure is not Failure.WRONG
            or trial.faults[0].kind != "invalid"
            or self._puzzle.conventions.has_one_answer
            or (trial.comparisons[0].runs[0].raw_count or 0) > 1
        )

    def attempt(self, value: Instance, seconds: float, given: Outcome | None = None) -> Trial:
        """If its answer has been `given` already, that is judged. Another call might differ."""
        recorded = {self._user_solver.source: given} if given else {}
        request = replace(self._request, user_timeout=seconds, recorded=recorded)
        return self._refusal(value) or self._within_scope(value, self._judge(value, request))

    def in_batches(self) -> AttemptSome[Instance] | None:
        rung = trusted_rung(self._puzzle, self._request)
        return partial(self._attempt_some, rung) if rung else None

    def _attempt_some(
        self, rung: Lesson, values: Sequence[Instance], seconds: float
    ) -> list[Trial]:
        """The first goes through the full comparison, as a sample, and the rest to the filter."""
        sample, *rest = values
        trials = [self.attempt(sample, seconds)]
        refusals = [self._refusal(value) for value in rest]
        wanted = [value for value, refusal in zip(rest, refusals) if not refusal]
        request = replace(self._request, user_timeout=seconds)
        screened = screen(self._puzzle, rung, wanted, request, self._pool)
        for value, refusal in zip(rest, refusals):
            if trials[-1].failure or not (found := refusal or next(screened, None)):
                break
            if isinstance(found, Trial):
                trials.append(self._within_scope(value, found))
            else:
                trials.append(self.attempt(value, seconds, found))
        return trials

    def _refusal(self, value: Instance) -> Trial | None:
        return self._refused.get(frozenset(value)) if self._scope.admits(value) else _LEFT_OUT

    def _within_scope(self, value: Instance, trial: Trial) -> Trial:
        """Some kinds of instance are known only once they turn out to have no solution."""
        is_in = trial.skipped or trial.solvable or self._scope.admits(value, solvable=False)
        return trial if is_in else _LEFT_OUT

    def by_plainest(self, value: Instance) -> list[Run]:
        names = [solver.name for solver in self._puzzle.solvers[:1]]
        request = replace(
            self._request, user_solvers=(), solvers=names, node_seconds=LIMITS.short_slice
        )
        return (
            [*compare(self._puzzle, Case(value), request, self._pool).whole().runs] if names else []
        )

    def narrow_down(self, search: CounterexampleSearch[Instance]) -> None:
        """Shrink the failure, and make sure that it happens in a fresh process too."""
        assert search.failing
        original = search.failing
        if original.trial.failure is Failure.LATE:
            search.shrink()
        elif self._afresh(original.value).failure is original.trial.failure:
            search.shrink()
            final = replace(search.failing, trial=self._afresh(search.failing.value, explain=True))
            search.failing = final if final.trial.failure is original.trial.failure else original
        else:
            search.failing = self._on_a_later_call(original, [v for _, v, _ in search.passed])

    def _on_a_later_call(self, failing: Tried[Instance], passed: list[Instance]) -> Tried[Instance]:
        for value in [*passed[:3], failing.value, *passed[-3:]]:
            twice = self._afresh(value, repeat=2, explain=True)
            if twice.failure in (Failure.WRONG, Failure.ALIASED, Failure.CRASH):
                first = twice.faults[0]
                if not isinstance(first.diagnosis, Unsteady):
                    first = replace(first, diagnosis=Unsteady(repeatable=False))
                return Tried(0, value, replace(twice, recurs="on a second call", faults=(first,)))
        first = replace(failing.trial.faults[0], diagnosis=Unsteady(repeatable=False))
        trial = replace(failing.trial, recurs="never", faults=(first,))
        return replace(failing, trial=trial)

    def _afresh(self, value: Instance, repeat: int = 1, explain: bool = False) -> Trial:
        self._pool.retire(self._user_solver.source)
        request = replace(self._request, user_timeout=self._longest, repeat=repeat)
        if explain:  # the nodes tell whether there is a search to replay
            request = replace(request, diagnose=True, node_seconds=LIMITS.least_slice)
        return self._judge(value, request)

    def _compare(self, instance: Instance, request: Request) -> Comparison:
        return compare(self._puzzle, Case(instance), request, self._pool)

    def _judge(self, instance: Instance, request: Request) -> Trial:
        found = self._compare(instance, request).whole()
        theirs = [run for run in found.runs if run.function == self._user_solver.name]
        ours = [run for run in found.runs if run not in theirs]
        names = {run.solver for run in theirs}
        faults = [fault for fault in found.faults if fault.solver in names]
        seconds = max(run.used for run in theirs)
        trial = Trial(seconds=seconds, comparisons=(found,))
        silent = (
            r for r in theirs if r.status == "unsupported" or r.stop_reason is StopReason.GAVE_UP
        )
        if not faults and (run := next(silent, None)):
            if run.stop_reason is StopReason.LACKS_PARAMETER:
                refusal = Trial(skipped=(StopReason.LACKS_PARAMETER, run.reason or ""))
                return self._refused.setdefault(frozenset(instance), refusal)
            where = f"on {run.backend}, " if run.backend else ""
            return Trial(skipped=(StopReason.DECLINED, f"{where}{run.reason}"))
        if not any(fault.blamed for fault in faults):
            _require_reliable(found, ours)
        if faults:
            faults += [f for f in found.faults if f not in faults and not f.blamed]
            return replace(trial, faults=tuple(faults))
        if any(run.status != "complete" for run in ours):
            return Trial(skipped=(Skip.NO_REFERENCE, ""))
        if run := next((run for run in theirs if run.stop_reason in _FAILING), None):
            assert run.stop_reason
            kind: FaultKind = "crash" if run.status == "error" else "hang"
            cause = EndsEarly(run.reason or "", run.stop_reason)
            words = OwnWords(run.traceback) if run.traceback else None
            return replace(trial, faults=(Fault(run.solver, kind, cause, diagnosis=words),))
        return replace(
            trial, confirmed=(found.verdict == "agree" and bool(ours)) or _speaks_for_itself(found)
        )


def _speaks_for_itself(found: Comparison) -> bool:
    """Whether the rules and the published figures alone show that nothing was lost."""
    if not found.rules.checked:
        return False
    count, best = (found.published.count, found.published.best) if found.published else (None, None)
    optimal = not found.rules.sense or best is not None or count == 0
    return optimal and (count is not None or (found.task == "first" and found.solvable))


def _require_reliable(found: Comparison, ours: list[Run]) -> None:
    names = {run.solver for run in ours}

    def counts_against_them(fault: Fault) -> bool:
        return not isinstance(fault.cause, Differs) or any(
            n in names for n, _ in fault.cause.rivals
        )

    own = [fault for fault in found.faults if fault.solver in names]
    if any(run.status == "error" for run in ours) or any(map(counts_against_them, own)):
        raise BadInput(
            f"{found.rules.problem.name}'s own solvers cannot be trusted to check another: they "
            f"fail on {found.rules.title}. Compare them on that instance first"
        )
