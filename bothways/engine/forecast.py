"""Whether a run will miss its limit, so that nobody has to wait for that."""

import contextlib
import math
from dataclasses import dataclass

from bothways.core.limits import LIMITS
from bothways.core.runs import Unfinished
from bothways.engine.plan import Choice
from bothways.engine.pool import Pool
from bothways.solvers.estimate import estimate
from bothways.solvers.spec import RunSpec
from bothways.text.phrases import duration, roughly

MOST_LISTED_PER_SECOND = 5_000_000  # more than Python can do
MARGIN = 1.25  # by which an estimate must exceed the limit
NAMED_MARGIN = 3  # for a solver that the user has asked for


@dataclass(frozen=True)
class Forecast:
    seconds: float
    reason: str


def by_solutions(choice: Choice, spec: RunSpec, expected: float | None) -> Forecast | None:
    """There are too many for any solver to list."""
    solver, seconds = choice.solver, (expected or 0) // MOST_LISTED_PER_SECOND
    if solver.counter or solver.side is None or spec.task == "first" or seconds <= _limit(choice):
        return None
    return Forecast(seconds, f"over {duration(seconds)}: {roughly(expected or 0)} solutions")


def by_probe(choice: Choice, spec: RunSpec, optimising: bool, pool: Pool) -> Forecast | None:
    """A few random dives show that its tree is too large."""
    if choice.solver.predictable and (optimising or spec.task != "first"):
        worker, limit = pool.worker(spec.source), _limit(choice)
        with contextlib.suppress(Unfinished):
            nodes, seconds = worker.call(
                estimate, spec, limit, limit=LIMITS.probe, setup_limit=LIMITS.probe
            )
            if seconds > limit * (NAMED_MARGIN if choice.named else MARGIN):
                return Forecast(seconds, f"about {duration(seconds)}: {roughly(nodes)} nodes")
    return None


def _limit(choice: Choice) -> float:
    return LIMITS.longest_forecast if math.isinf(choice.limit) else choice.limit


@dataclass(frozen=True)
class Pace:
    """A run that has at least this many solutions to list is stopped if it falls behind."""

    solutions: int
    seconds: float

    def missed(self, listed: int, used: float) -> Forecast | None:
        seconds = used * self.solutions / max(listed, 1)
        if used < LIMITS.warm_up or listed < 10 or seconds <= self.seconds:
            return None
        return Forecast(seconds, f"about {duration(seconds)} at its pace")
