"""After the runs: take back whatever rests on a guess about a user's function."""

from collections.abc import Iterable, Sequence

from bothways.core.errors import brief
from bothways.core.faults import Fault
from bothways.core.runs import StopReason
from bothways.engine.attempt import Attempt
from bothways.engine.collector import Collector
from bothways.engine.runner import Runner
from bothways.engine.solve import RunResult


def read_in_context(runner: Runner, attempts: Sequence[Attempt]) -> None:
    """Read the answers whose meaning depends on how many solutions the other runs found.

    One solution is all of them only where there is no other. A ValueError means "no solution"
    only where there is none, and so does a printout in which none can be read.
    """
    is_first, published = runner.request.task == "first", runner.rules.published
    single = [a for a in attempts if a.spec.adapter.gives_one and not is_first]
    others = [a for a in attempts if a.run.status == "complete" and a not in single]
    amounts = [a.collector.distinct if a.run.count is None else a.run.count for a in others]
    most = max(amounts, default=published and published.count)
    for attempt in attempts:
        run = attempt.run
        means_none = run.stop_reason is StopReason.NOTHING_READ or (
            run.stop_reason is StopReason.VALUE_ERROR and is_first
        )
        if means_none and most == 0:
            runner.complete(attempt, RunResult(run.seconds))
        elif run.stop_reason is StopReason.VALUE_ERROR:
            attempt.run = run.stopped(StopReason.CRASH, run.reason or "", run.traceback)
        elif attempt in single and attempt.collector.distinct == 1 and most not in (0, 1):
            reason = "it gives one solution, and all of them were asked for"
            attempt.run = run.unusable(StopReason.ONLY_ONE, reason)


def withhold_blame(runner: Runner, attempts: Sequence[Attempt], faults: Iterable[Fault]) -> bool:
    """Mark as unusable each failed run that we may have called or read wrongly. True if any was."""
    faulty = {fault.solver for fault in faults}
    unproven = [
        attempt
        for attempt in attempts
        if not (attempt.spec.adapter.may_blame or attempt.collector.distinct)
        and attempt.history.incumbent is None
        and (attempt.run.solver in faulty or attempt.run.stop_reason is StopReason.CRASH)
    ]
    for attempt in unproven:
        reason = f"{_failure(attempt)}; it has given no valid solution, so we may be misusing it"
        attempt.run = attempt.run.unusable(StopReason.UNREADABLE, reason)
        attempt.collector, attempt.reruns = Collector(runner.rules, runner.store), []
    return bool(unproven)


def _failure(attempt: Attempt) -> str:
    for solution, broken_rule in attempt.collector.invalid_examples:
        return f"it gave {brief(solution)}, but {broken_rule}"
    return attempt.run.reason or "its answer differs from the others'"
