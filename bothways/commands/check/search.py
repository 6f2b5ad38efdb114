"""Try inputs from small to large until one fails, and then shrink it. Any subject will do.

Most faults show on small inputs, so once a size turns out slow, half of the budget goes to the
sizes up to that one. The rest goes to each larger size, and then to any size that has passed.
"""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from random import Random
from typing import Any, Protocol, TypeVar

from bothways.commands.check.batches import Batches, in_batches
from bothways.commands.check.inputs import AT_FIRST, InputSource
from bothways.commands.check.result import LARGEST, Check, Failure, Skip, Trial
from bothways.commands.check.shrinking import spelled
from bothways.commands.check.tally import ENOUGH, Tally, Tried
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.runs import Run, StopReason
from bothways.process import threads
from bothways.process.meter import Budget

T = TypeVar("T")
AttemptSome = Callable[[Sequence[T], float], list[Trial]]  # tries at least the first of the inputs

SLOW = 1 / 60  # of the limit. One size up can cost twenty times as much, so sizes stop there
MEASURABLE = 1 / 300  # of the limit
TRIVIAL = 4000  # nodes of our plainest solver; where it needs no more, no search can be merely slow
AHEAD = 25  # inputs that a thread may finish while the search waits for a slow one

_NO_FAULT = (None, Failure.LATE, Failure.UNUSABLE)


class Subject(Protocol[T]):
    def edge_cases(self) -> Iterable[T]: ...

    @property
    def random(self) -> Callable[[Random, int], T]: ...

    def smaller(self, value: T) -> Iterable[T]: ...

    def attempt(self, value: T, seconds: float) -> Trial: ...

    def by_plainest(self, value: T) -> Sequence[Run]:
        """The runs of our own plainest solver, with their nodes."""

    def is_final(self, trial: Trial) -> bool:
        """False for a failure that is worth reporting only if nothing more telling turns up."""

    def narrow_down(self, search: "CounterexampleSearch[T]") -> None: ...


@dataclass
class CounterexampleSearch(Tally[T]):
    subject: Subject[T]
    progress: Progress
    timeout: float | None
    seed: int
    at_once: int = 1
    attempt_some: AttemptSome[T] | None = None  # a quicker way than one input at a time
    slow: bool = False  # it ran out of time after taking longer and longer

    def __post_init__(self) -> None:
        self.limit = self.timeout or LIMITS.instance  # for one input
        subject = self.subject
        self._inputs = InputSource(subject.edge_cases, subject.random, self.seed)
        self._quickest = math.inf  # what any input costs it, however small

    @property
    def passes(self) -> bool:
        return not self.trouble and not self.inconclusive(self._inputs.reached)

    def look(self, seconds: float) -> "CounterexampleSearch[T]":
        """Try inputs until one fails, the budget is used, or they run out."""
        inputs, budget = self._inputs, Budget(seconds, self.at_once)
        with self._until_interrupted():
            self._take(self._up_to_ceiling(), budget, holding_back=True)
            if self.tried and not self.trouble:
                self._take(self._larger(budget), budget)
            if self.tried and not self.trouble and inputs.ceiling < LARGEST and budget.left > 0:
                inputs.ceiling = max(inputs.reached, 1)
                self._take(self._up_to_ceiling(), budget)
        if self.stuck and not self.failing and inputs.reached > self.stuck.size:
            self.failing = self.stuck  # it answers larger inputs, so size does not explain it
        return self

    def conclude(self, **naming: Any) -> Check:
        """The result, with any failure narrowed down. `naming` says what was checked."""
        if self.failing and not self.interrupted:
            with self._until_interrupted():
                self.subject.narrow_down(self)
        inconclusive = None if self.failing else self.inconclusive(self._inputs.reached)
        trouble, interrupted = self.trouble, self.interrupted
        return Check(
            verdict="disagree" if self.failing else "inconclusive" if inconclusive else "agree",
            inconclusive=inconclusive,
            tried=self.tried,
            without_solution=self.empty,
            by_one_half=self.by_one_half,
            declined=self.declined,
            skipped=frozenset(self.skipped),
            largest=self.largest.trial if self.largest else None,
            largest_size=self._inputs.reached,
            limited_by_time=not (trouble or interrupted)
            and (self.slow or (self.tried > 0 and self._inputs.can_grow())),
            trouble=trouble.trial if trouble else None,
            interrupted=interrupted,
            seed=self.seed,
            limit=self.limit,
            threads=self.at_once,
            **naming,
        )

    def shrink(self) -> None:
        """Take any smaller input that fails in the same way, until there is none."""
        assert self.failing
        value, failure = self.failing.value, self.failing.trial.failure
        seen, budget = {spelled(value)}, Budget(LIMITS.diagnosis)

        def fails(candidate: T) -> bool:
            if (key := spelled(candidate)) in seen:
                return False
            seen.add(key)
            self.progress.running("shrinking", len(seen))
            with contextlib.suppress(BadInput):  # the puzzle's own solvers fail on this one
                # A time slice, or each step towards a hang would cost the whole limit.
                return self.subject.attempt(candidate, self.limit / 4).failure is failure
            return False

        def in_time(_: T) -> bool:
            return budget.left > 0

        while less := next(filter(fails, takewhile(in_time, self.subject.smaller(value))), None):
            value = less
        if value is not self.failing.value:
            confirmed = self.subject.attempt(value, self.limit)
            if confirmed.failure is failure:
                self.failing = Tried(self.failing.size, value, confirmed)

    @contextlib.contextmanager
    def _until_interrupted(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True
        except BadInput:
            if not self.failing:  # a failure once found is always reported
                raise

    def _attempt(self, size: int, value: T, seconds: float | None = None) -> Tried[T]:
        return Tried(size, value, self.subject.attempt(value, seconds or self.limit))

    def _up_to_ceiling(self) -> Batches[T]:
        def is_wanted(size: int) -> bool:
            return size <= self._inputs.ceiling  # which may have come down since it was drawn

        def attempt(new: tuple[int, T]) -> list[Tried[T]]:
            return [self._attempt(*new)] if is_wanted(new[0]) else []

        inputs = self._inputs.up_to_ceiling()
        # How it wants to be called is learnt once, and not by two threads at a time.
        while not self.solved and (new := next(inputs, None)):
            yield [self._attempt(*new)]
        # The first round has no batches, and no thread runs ahead: a size may be out of reach.
        first_round = AT_FIRST * LARGEST
        singly = islice(inputs, first_round if self.attempt_some else None)
        yield from threads.spread(attempt, singly, self.at_once, AHEAD, first_round)
        if attempt_some := self.attempt_some:
            yield from in_batches(
                lambda values: attempt_some(values, self.limit), inputs, is_wanted, self.at_once
            )

    def _larger(self, budget: Budget) -> Batches[T]:
        """A few inputs of each size not yet reached. One may take all that is left."""
        for size in range(self._inputs.reached + 1, LARGEST + 1):
            wanted, inputs = AT_FIRST, self._inputs.of_size(size)
            while wanted and budget.left > 0 and (new := next(inputs, None)):
                tried = self._attempt(*new, self.timeout or max(self.limit, budget.left))
                is_late = tried.trial.failure is Failure.LATE
                wanted = 0 if is_late else wanted - (not tried.trial.skipped)
                yield [tried]

    def _take(self, batches: Batches[T], budget: Budget, holding_back: bool = False) -> None:
        """Record trials until there is a reason to stop. The budget never cuts a batch short."""
        inputs, spare = self._inputs, -math.inf
        with contextlib.closing(batches):
            for number, batch in enumerate(filter(None, batches)):
                if holding_back and not number:
                    budget.restart()  # the first input has paid for the imports
                for tried in batch:
                    if self._is_final(self._record(tried)):
                        return
                    if holding_back and tried.size >= ENOUGH and self._is_slow(tried.trial):
                        inputs.ceiling = min(inputs.ceiling, tried.size)
                if self.failing or self.unusable:  # look a little longer, for something clearer
                    spare = max(spare, budget.left - LIMITS.time_slice, 0)
                    if budget.left <= spare:
                        return
                if tried.trial.skipped and tried.trial.skipped[0] is StopReason.LACKS_PARAMETER:
                    continue  # it cost nothing, and shows nothing of its size
                kept = budget.seconds / 2 if holding_back and inputs.ceiling < LARGEST else 0
                if budget.left <= kept and (tried.size > ENOUGH or inputs.ceiling <= ENOUGH):
                    return

    def _record(self, tried: Tried[T]) -> Tried[T]:
        """Count the trial, or the one that takes its place, and return that."""
        if tried.trial.failure is Failure.LATE:
            tried = self._slow_or_stuck(tried)
        trial, solved = tried.trial, self.solved
        passed = not (trial.skipped or trial.failure)
        self._inputs.note(tried.size, tried.value, passed, bool(trial.skipped))
        self._quickest = min(self._quickest, trial.seconds if passed else math.inf)
        self.add(tried)
        self.progress.instances(self.tried, None)
        if self.unusable and solved < self.solved <= 3:
            # Now that we have understood it, we may be able to read that answer too.
            tried, self.unusable = self._attempt(self.unusable.size, self.unusable.value), None
            self.add(tried)
        return tried

    def _is_final(self, tried: Tried[T]) -> bool:
        is_fault = self.failing is tried or tried.trial.failure not in _NO_FAULT
        if is_final := is_fault and self.subject.is_final(tried.trial):
            self.failing = tried
        return is_final

    def _slow_or_stuck(self, late: Tried[T]) -> Tried[T]:
        """Judge a trial that ran out of time, and return it or a second one with more time."""
        if is_slow := self._gave_warning(late.size):
            self.slow = True
        elif not self.timeout and self.limit < LIMITS.suspected_hang:
            late = self._attempt(late.size, late.value, LIMITS.suspected_hang)
            if late.trial.failure is not Failure.LATE:
                self.limit = LIMITS.suspected_hang
                return late
        if not is_slow and not self.stuck:  # larger sizes go on, since a pass there is evidence
            self.stuck = late
            if (runs := self.subject.by_plainest(late.value)) and all(map(_is_trivial, runs)):
                self.failing = self.failing or late
        elif late.size:
            self._inputs.ceiling = max(1, min(self._inputs.ceiling, late.size - 1))
        return late

    def _gave_warning(self, size: int) -> bool:
        """Whether an input that is no larger took measurable time, and does so again."""
        smaller = [(seconds, value) for own, value, seconds in self.passed if own <= size]
        seconds, value = max(smaller, key=lambda pair: pair[0], default=(0.0, None))
        if value is None or not self._has_grown(seconds, MEASURABLE):
            return False
        again = self.subject.attempt(value, self.limit / 4)
        return again.failure is Failure.LATE or self._has_grown(again.seconds, MEASURABLE)

    def _is_slow(self, trial: Trial) -> bool:
        """Whether the subject, or our own solvers, took too long to linger on this size."""
        if trial.skipped or trial.failure:
            return trial.skipped == (Skip.NO_REFERENCE, "")
        total = sum(run.used for found in trial.comparisons for run in found.runs)
        return self._has_grown(trial.seconds, SLOW) or total - trial.seconds > LIMITS.warm_up

    def _has_grown(self, seconds: float, share: float) -> bool:
        """Whether this is over twice its quickest time, and slower by this share of the limit."""
        return seconds - self._quickest > max(share * self.limit, self._quickest)


def _is_trivial(run: Run) -> bool:
    if run.status != "complete":
        return False
    return run.seconds.search < 0.001 if run.nodes is None else run.nodes <= TRIVIAL
