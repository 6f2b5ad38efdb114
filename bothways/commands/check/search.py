"""Try inputs from small to large until one fails, and then shrink it. Any subject will do."""

import contextlib
import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, takewhile
from random import Random
from time import monotonic
from typing import Any, Generic, Protocol, TypeVar

from bothways.commands.check.result import LARGEST, Check, Failure, Shortfall, Skip, Trial
from bothways.commands.check.shrinking import spelled
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.runs import Run
from bothways.process import threads

T = TypeVar("T")

AT_FIRST = 3  # inputs of each size
PER_SIZE = 12
DRAWS = 200  # in search of inputs of one size that are new, and that the subject takes
SLOW = 1 / 60  # of the patience. One size up can cost twenty times as much, so sizes stop there
MEASURABLE = 1 / 300  # of the patience
TRIVIAL = 4000  # nodes of our plainest solver; where it needs no more, no search can be merely slow
ENOUGH = 4  # a pass must reach this size if it can, even over budget, or it proves too little
AHEAD = 25  # inputs that a thread may finish while the search waits for a slow one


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


@dataclass(frozen=True)
class Tried(Generic[T]):
    size: int
    value: T
    trial: Trial

    @cached_property
    def key(self) -> str:
        return spelled(self.value)


@dataclass
class CounterexampleSearch(Generic[T]):
    subject: Subject[T]
    progress: Progress
    timeout: float | None
    seed: int
    at_once: int = 1
    interrupted: bool = False
    tried: int = 0
    empty: int = 0
    solved: int = 0  # passes that had a solution
    declined: int = 0
    unconfirmed: int = 0
    skipped: set[tuple[Skip, str]] = field(default_factory=set)
    passed: list[tuple[int, T, float]] = field(default_factory=list)  # with size and seconds
    largest: Tried[T] | None = None  # of those that passed
    failing: Tried[T] | None = None
    unusable: Tried[T] | None = None
    stuck: Tried[T] | None = None  # it passed its limit out of the blue
    slow: bool = False  # it passed its limit after taking longer and longer
    _ceiling: int = LARGEST  # larger sizes are slow, so they wait for the final climb
    _reached: int = 0  # the largest size that has passed, even with an input that is not new
    _quickest: float = math.inf
    _seen: dict[str, bool] = field(default_factory=dict)  # whether each input passed
    _repeats: int = 0
    _deadline: float = math.inf

    def __post_init__(self) -> None:
        self.patience = self.timeout or LIMITS.instance

    @property
    def trouble(self) -> Tried[T] | None:
        return self.failing or self.unusable or self.stuck

    @property
    def passes(self) -> bool:
        return not self.trouble and not self._shortfall()

    def look(self, budget: float) -> "CounterexampleSearch[T]":
        with self._until_interrupted():
            with contextlib.closing(self._trials()) as trials:
                self._look(trials, budget)
            if not self.trouble and self.tried:
                self._look(self._climb(), budget, climbing=True)
        if self.stuck and not self.failing and self._reached > self.stuck.size:
            self.failing = self.stuck  # it is quick on larger inputs, so size is no excuse
        return self

    @contextlib.contextmanager
    def _until_interrupted(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True
        except BadInput:
            if not self.failing:  # a failure once found is always reported
                raise

    def conclude(self, **naming: Any) -> Check:
        """`naming` has the fields of the result that say what was checked."""
        if self.failing and not self.interrupted:
            with self._until_interrupted():
                self.subject.narrow_down(self)
        shortfall = None if self.failing else self._shortfall()
        trouble, interrupted = self.trouble, self.interrupted
        return Check(
            verdict="disagree" if self.failing else "inconclusive" if shortfall else "agree",
            shortfall=shortfall,
            tried=self.tried,
            without_solution=self.empty,
            declined=self.declined,
            skipped=frozenset(self.skipped),
            largest=self.largest.trial if self.largest else None,
            largest_size=self._reached,
            limited_by_time=not (trouble or interrupted) and (self.slow or self._stopped_short()),
            trouble=trouble.trial if trouble else None,
            interrupted=interrupted,
            seed=self.seed,
            patience=self.patience,
            threads=self.at_once,
            **naming,
        )

    def shrink(self) -> None:
        """Take any smaller input that fails in the same way, until there is none."""
        assert self.failing
        value, failure = self.failing.value, self.failing.trial.failure
        seen, deadline = {spelled(value)}, monotonic() + LIMITS.diagnosis

        def fails(candidate: T) -> bool:
            if (key := spelled(candidate)) in seen:
                return False
            seen.add(key)
            self.progress.running("shrinking", len(seen))
            with contextlib.suppress(BadInput):  # the puzzle's own solvers fail on this one
                # A short turn, or each step towards a hang would cost the whole limit.
                return self.subject.attempt(candidate, self.patience / 4).failure is failure
            return False

        def in_time(_: T) -> bool:
            return monotonic() < deadline

        while less := next(filter(fails, takewhile(in_time, self.subject.smaller(value))), None):
            value = less
        if value is not self.failing.value:
            confirmed = self.subject.attempt(value, self.patience)
            if confirmed.failure is failure:
                self.failing = Tried(self.failing.size, value, confirmed)

    def _trials(self) -> Generator[tuple[Tried[T], float], None, None]:
        """Each new input's trial, and the seconds that it took in all; 0 if it began a thread."""
        begun = {threads.number()}

        def attempt(new: tuple[int, T]) -> tuple[Tried[T], float]:
            start, is_warm = monotonic(), threads.number() in begun
            tried = Tried(*new, self.subject.attempt(new[1], self.patience))
            begun.update([] if tried.trial.skipped else [threads.number()])
            return tried, (monotonic() - start) * is_warm

        def unless_too_large(new: tuple[int, T]) -> tuple[Tried[T], float] | None:
            """The ceiling may have come down while it waited for a thread."""
            return attempt(new) if new[0] <= self._ceiling else None

        inputs = self._new_inputs()
        # How it wants to be called is learnt once, and not by two threads at a time.
        while not self.solved and (new := next(inputs, None)):
            yield attempt(new)
        # On the first climb no thread runs ahead, for the next size may be out of reach.
        trials = threads.spread(unless_too_large, inputs, self.at_once, AHEAD, AT_FIRST * LARGEST)
        with contextlib.closing(trials):
            yield from filter(None, trials)

    def _climb(self) -> Iterator[tuple[Tried[T], float]]:
        """The sizes that were too slow to linger on, for as long as there is budget left."""
        rng, seen = Random(self.seed), {key for key, passed in self._seen.items() if passed}
        for size in range(self._reached + 1, LARGEST + 1):
            wanted = AT_FIRST
            for value in (self.subject.random(rng, size) for _ in range(DRAWS)):
                if not wanted or (left := self._deadline - monotonic()) <= 0:
                    break
                if (key := spelled(value)) not in seen:
                    seen.add(key)
                    trial = self.subject.attempt(value, self.timeout or max(self.patience, left))
                    wanted = 0 if trial.failure is Failure.LATE else wanted - (not trial.skipped)
                    yield Tried(size, value, trial), 0.0

    def _new_inputs(self) -> Iterator[tuple[int, T]]:
        for size, value in self._inputs(Random(self.seed)):
            self._repeats += 1
            if self._repeats > 500:  # there is nothing new left to try
                return
            if (key := spelled(value)) in self._seen:
                self._reached = max(self._reached, size * self._seen[key])
            else:
                self._seen[key] = False
                yield size, value

    def _look(
        self, trials: Iterator[tuple[Tried[T], float]], budget: float, climbing: bool = False
    ) -> None:
        """The budget starts after the first input, which pays for the imports."""
        second_chances = 3
        troubled: float | None = None  # since when
        for tried, elapsed in trials:
            size = tried.size
            if tried.trial.failure is Failure.LATE and climbing:
                self.slow = True
            elif tried.trial.failure is Failure.LATE:
                tried = self._after_the_limit(tried)
            trial = tried.trial
            self._seen[tried.key] = passed = not (trial.skipped or trial.failure)
            self._repeats = self._repeats if trial.skipped else 0
            self._note(tried)
            if self.unusable and passed and trial.comparisons[-1].solvable and second_chances:
                second_chances -= 1  # now that we have understood it, we may read that answer too
                tried, self.unusable = self.unusable, None
                trial = self.subject.attempt(tried.value, self.patience)
                self._note(tried := replace(tried, trial=trial))
            is_fault = self.failing is tried or trial.failure not in _NO_FAULT
            if is_fault and self.subject.is_final(trial):
                self.failing = tried
                return
            if size >= ENOUGH and elapsed and self._too_slow(trial, elapsed):
                self._ceiling = min(self._ceiling, size)
            deadline = self._deadline = min(self._deadline, monotonic() + budget)
            troubled = (troubled or monotonic()) if self.failing or self.unusable else None
            if troubled and monotonic() > min(deadline, troubled + 2):
                return
            if trial.skipped and trial.skipped[0] is Skip.LACKS_PARAMETER:
                continue  # it cost nothing, and shows nothing of its size
            is_held_back = not climbing and self._ceiling < LARGEST
            deadline -= budget / 2 if is_held_back else 0  # the other half is for the climb
            if monotonic() > deadline and (size > ENOUGH or self._ceiling <= ENOUGH):
                return

    def _after_the_limit(self, tried: Tried[T]) -> Tried[T]:
        """No clock can tell slow from stuck. But a slow solver gives warning, on smaller inputs."""
        wait = max(self.patience, 0 if self.timeout else LIMITS.suspected_hang)
        if gradual := self._gave_warning(tried.size):
            self.slow = True
        elif wait > self.patience:
            tried = Tried(tried.size, tried.value, self.subject.attempt(tried.value, wait))
            if tried.trial.failure is not Failure.LATE:
                self.patience = wait
                return tried
        if not gradual and not self.stuck:
            if (runs := self.subject.by_plainest(tried.value)) and all(map(_is_trivial, runs)):
                self.failing = self.failing or tried
            self.stuck = tried
        elif tried.size:
            self._ceiling = max(1, min(self._ceiling, tried.size - 1))
        return tried

    def _gave_warning(self, size: int) -> bool:
        """Whether an input that is no larger took measurable time, and does so again."""
        smaller = [(seconds, value) for own, value, seconds in self.passed if own <= size]
        seconds, value = max(smaller, key=lambda pair: pair[0], default=(0.0, None))
        enough = self._quickest + max(MEASURABLE * self.patience, self._quickest)
        if value is None or seconds <= enough:
            return False
        again = self.subject.attempt(value, self.patience)
        return again.seconds > enough or again.failure is Failure.LATE

    def _note(self, tried: Tried[T]) -> None:
        trial = tried.trial
        if trial.skipped:
            self.skipped.add(trial.skipped)
            self.declined += trial.skipped[0] is Skip.DECLINED
        elif trial.failure is Failure.UNUSABLE:
            self.unusable = self.unusable or tried
        elif trial.failure is not Failure.LATE or self.failing is tried:
            self.tried += 1
            self.empty += not any(each.solvable for each in trial.comparisons)
            self.progress.instances(self.tried, None)
            if trial.failure:
                self.failing = self.failing or tried
                return
            self._quickest = min(self._quickest, trial.seconds)
            self.solved += any(each.solvable for each in trial.comparisons)
            self.unconfirmed += not trial.confirmed
            self.passed.append((tried.size, tried.value, trial.seconds))
            self._reached = max(self._reached, tried.size)
            self.largest = max(self.largest or tried, tried, key=_rank)

    def _too_slow(self, trial: Trial, elapsed: float) -> bool:
        """Only the part of the time that grows counts, and not what every input costs to start."""
        if trial.skipped or trial.failure:
            return bool(trial.skipped) and elapsed > 1
        growth, ours = trial.seconds - self._quickest, elapsed - trial.seconds
        return growth > max(SLOW * self.patience, self._quickest) or ours > 1

    def _inputs(self, rng: Random) -> Iterator[tuple[int, T]]:
        yield from ((0, value) for value in self.subject.edge_cases())
        # A slow subject gets few turns, so visit every size before lingering on any.
        for many in (AT_FIRST, PER_SIZE):
            for size in takewhile(lambda size: size <= self._ceiling, count(1)):
                for _ in range(many):
                    if size <= self._ceiling:  # which may just have come down
                        yield size, self.subject.random(rng, size)
        while True:
            size = min(
                rng.randint(1, self._ceiling + 1), rng.randint(2, 2 * LARGEST), self._ceiling
            )
            yield size, self.subject.random(rng, size)

    def _stopped_short(self) -> bool:
        """Many generators stop growing early, and then more time brings nothing larger."""

        def samples(size: int) -> list[str]:
            return [spelled(self.subject.random(Random(seed), size)) for seed in range(10)]

        size = self._reached
        return (
            bool(self.tried) and size < LARGEST and (not size or samples(size) != samples(LARGEST))
        )

    def _shortfall(self) -> Shortfall | None:
        mostly_declined = self.declined > self.tried or (self.declined and self._reached < ENOUGH)
        for applies, shortfall in (
            (self.interrupted, Shortfall.INTERRUPTED),
            (self.unusable, Shortfall.UNUSABLE),
            (self.stuck, Shortfall.STUCK),
            (not self.tried, Shortfall.NOTHING_TRIED),
            (mostly_declined, Shortfall.DECLINED),
            (self.unconfirmed, Shortfall.UNCONFIRMED),
        ):
            if applies:
                return shortfall
        return None


_NO_FAULT = (None, Failure.LATE, Failure.UNUSABLE)


def _is_trivial(run: Run) -> bool:
    if run.status != "complete":
        return False
    return run.seconds.search < 0.001 if run.nodes is None else run.nodes <= TRIVIAL


def _rank(tried: Tried[Any]) -> tuple[int, int, str]:
    return tried.size, len(tried.key), tried.key
