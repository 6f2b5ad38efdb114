"""Run a user's solver on many instances in one job, and keep its answers to be judged later.

A doubtful answer is replayed from here, because a second call might give another.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from time import process_time

from bothways.core.limits import LIMITS
from bothways.core.plain import Solution
from bothways.core.runs import Seconds, StopReason, Unfinished
from bothways.engine.sender import Solutions
from bothways.engine.solve import RunResult, solve
from bothways.process.messages import Message, Send, Timing
from bothways.process.worker import Listener, Worker
from bothways.solvers.spec import RunSpec, loaded

_LIMITS = (StopReason.TIME, StopReason.MEMORY, StopReason.LOADING)


@dataclass(frozen=True)
class Recording(Message):
    """What a solver gave for one instance."""

    solutions: list[Solution]
    count: int | None  # if it only counts
    seconds: float


Outcome = Recording | Unfinished


def record(worker: Worker, specs: Sequence[RunSpec], limit: float) -> list[Outcome]:
    """The outcomes of the first few runs: as many as are quick, up to the first that fails.

    A run that overruns a limit has no outcome, since the limit was not its own.
    """
    recordings: list[Recording] = []

    def listen(message: Message | None) -> None:
        if isinstance(message, Recording):
            recordings.append(message)

    try:
        worker.begin(solve_each, specs, limit / 2, strict=True)
        worker.finish(limit, LIMITS.loading, listen)
    except Unfinished as why:
        return [*recordings] if why.stop_reason in _LIMITS else [*recordings, why]
    # Only the driver sees the time of the processes that a solver starts.
    unseen = max(worker.used - sum(each.seconds for each in recordings), 0) / (len(recordings) or 1)
    return [Recording(each.solutions, each.count, each.seconds + unseen) for each in recordings]


def replay(outcome: Outcome, listen: Listener) -> RunResult:
    """Stand in for a worker, and say again what the solver said."""
    if isinstance(outcome, Unfinished):
        raise outcome
    listen(Solutions(outcome.solutions))
    return RunResult(Seconds(search=outcome.seconds), outcome.count)


def solve_each(send: Send, specs: Sequence[RunSpec], seconds: float) -> None:
    """Send a recording of each run, until the time is up or one has more to say than answers."""
    loaded(specs[0].source)
    send(Timing())
    deadline = _cpu_with_children() + seconds
    for spec in specs:
        if _cpu_with_children() > deadline:
            return
        said, start = list[Message](), process_time()
        count = solve(said.append, spec).unlisted
        if not all(isinstance(message, Solutions | Timing) for message in said):
            return
        found = [s for message in said if isinstance(message, Solutions) for s in message.batch]
        send(Recording(found, count, process_time() - start))


def _cpu_with_children() -> float:
    """Too coarse to time one run by, but it includes a solver that is a program."""
    return sum(os.times()[:4])
