"""What each step up the textbook's ladder saved, where one model ran on several of its backends."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bothways.core.runs import Run
from bothways.text.phrases import counted, number


def ladders(runs: Sequence[Run]) -> list[list[Run]]:
    """For each model that has any, two or more of its runs from the simplest up."""
    on_a_ladder = (run for run in runs if run.nodes and run.height)
    ours = sorted(on_a_ladder, key=lambda run: (run.function, run.height))
    by_model = (list(group) for _, group in groupby(ours, lambda run: run.function))
    return [ladder for ladder in by_model if len(ladder) > 1]


def steps(ladder: Sequence[Run]) -> Iterator[str]:
    yield f"What each step buys, from {ladder[0].solver}:"
    for before, after in pairwise(ladder):
        yield f"  {after.backend} {_saving(before.nodes or 1, after.nodes or 1)}."


def _saving(old: int, new: int) -> str:
    if new >= old:
        return f"takes {counted(new - old, 'more node')}" if new > old else "saves no nodes here"
    if old >= 20 * new:
        return f"leaves only {number(new)} of {number(old)} nodes"
    share = (old - new) / old
    return f"saves {number(old - new)} of {number(old)} nodes ({share:.{int(share < 0.01)}%})"
