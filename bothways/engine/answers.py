"""Read an answer that is not a list of solutions: None, True, a filled argument, or just one."""

from dataclasses import dataclass

from bothways.core.plain import Solution
from bothways.core.runs import StopReason, Task
from bothways.engine.collector import Collector
from bothways.engine.solve import Bare


@dataclass(frozen=True)
class Excuse:
    """The run stands if the instance has at most this many solutions. Or else it is unusable."""

    most: int
    stop_reason: StopReason
    reason: str


ONLY_ONE = Excuse(1, StopReason.ONLY_ONE, "it gives one solution, and all of them were asked for")


def read_bare(
    bare: Bare, task: Task, has_answered: bool, collector: Collector
) -> tuple[list[Solution], Excuse | None]:
    """Its solutions. `has_answered` says that we have understood the function before."""
    only_prints = bare.printed and not has_answered
    fills = bare.argument is not None and (bare.value or bare.returns_nothing) and not only_prints
    if bare.changed or (
        fills and ((bare.value and has_answered) or collector.accepts(bare.argument))
    ):
        return [bare.argument], None if task == "first" else ONLY_ONE
    means_none = task == "first" and not bare.printed and not bare.returns_nothing
    if bare.value is None and (has_answered or means_none):
        return [], None
    most = -1 if bare.value or (bare.printed and bare.returns_nothing) else 0
    if bare.printed:
        return [], Excuse(most, StopReason.UNREADABLE, f"it prints, and returns {bare.value}")
    expected = f"a count, a model, or solutions, each {collector.rules.puzzle.wording.shape}"
    reason = f"it returned {bare.value}; expected {expected}"
    return [], Excuse(most, StopReason.UNREADABLE, reason)
