"""What a check has seen so far."""

import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from bothways.commands.check.result import Failure, Skipped, Trial, Unproven
from bothways.commands.check.shrinking import spelled
from bothways.core.runs import StopReason

T = TypeVar("T")

ENOUGH = 4  # a pass must reach this size if it can, even over budget, or it proves too little


@dataclass(frozen=True)
class Tried(Generic[T]):
    size: int
    value: T
    trial: Trial

    @cached_property
    def key(self) -> str:
        return spelled(self.value)


@dataclass(kw_only=True)
class Tally(Generic[T]):
    interrupted: bool = False
    tried: int = 0
    empty: int = 0
    solved: int = 0  # passes that had a solution
    by_one_half: int = 0  # passes that had no full comparison
    declined: int = 0
    unconfirmed: int = 0
    skipped: set[Skipped] = field(default_factory=set)
    passed: list[tuple[int, T, float]] = field(default_factory=list)  # with size and seconds
    largest: Tried[T] | None = None  # of those that passed
    failing: Tried[T] | None = None
    unusable: Tried[T] | None = None
    stuck: Tried[T] | None = None  # it ran out of time without warning

    @property
    def trouble(self) -> Tried[T] | None:
        return self.failing or self.unusable or self.stuck

    def without_blame(self) -> Self:
        """A copy in which its trouble shows only that it cannot be used on that input."""
        copied = copy.copy(self)
        copied.failing, copied.unusable = None, self.trouble
        return copied

    def add(self, tried: Tried[T]) -> None:
        """Count a trial. One that ran out of time counts only if it is `failing` already."""
        trial = tried.trial
        if trial.skipped:
            self.skipped.add(trial.skipped)
            self.declined += trial.skipped[0] is StopReason.DECLINED
        elif trial.failure is Failure.UNUSABLE:
            self.unusable = self.unusable or tried
        elif trial.failure is not Failure.LATE or self.failing is tried:
            self.tried += 1
            self.empty += not trial.solvable
            if trial.failure:
                self.failing = self.failing or tried
                return
            self.solved += trial.solvable
            self.unconfirmed += not trial.confirmed
            self.passed.append((tried.size, tried.value, trial.seconds))
            if trial.matched is None:
                self.largest = max(self.largest or tried, tried, key=_rank)
            else:
                self.by_one_half += 1

    def inconclusive(self, reached: int) -> Unproven | StopReason | None:
        """Why it is no pass, even with no failure, given the largest size that has passed."""
        mostly_declined = self.declined > self.tried or (self.declined and reached < ENOUGH)
        for applies, why in (
            (self.interrupted, StopReason.INTERRUPTED),
            (self.unusable, Unproven.UNUSABLE),
            (self.stuck, Unproven.STUCK),
            (not self.tried, Unproven.NOTHING_TRIED),
            (mostly_declined, StopReason.DECLINED),
            (self.unconfirmed, Unproven.UNCONFIRMED),
        ):
            if applies:
                return why
        return None


def _rank(tried: Tried[Any]) -> tuple[int, int, str]:
    return tried.size, len(tried.key), tried.key
