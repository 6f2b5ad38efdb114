"""The greedy shrinker against Hypothesis, from the same failures, on a fault from the gallery.

In `check` each step is a whole comparison in other processes, and a step towards a hang costs most
of a second, so the number of steps is what matters.
"""

from random import Random
from statistics import fmean

from hypothesis import Phase, find, settings
from hypothesis import strategies as st

from benchmarks.harness import row
from bothways.commands.check.shrinking import smaller_instances
from bothways.core.plain import Instance
from bothways.puzzles.bishops import PUZZLE
from examples.absolute_diagonal import right, wrong

Squares = frozenset[tuple[int, int]]


class Oracle:
    """Counts the different boards that are tried after the first failure."""

    def __init__(self) -> None:
        self.first: Squares | None = None
        self.tried: set[Squares] = set()

    def __call__(self, squares: Squares) -> bool:
        if self.first is not None:
            self.tried.add(squares)
        fails = wrong(squares) != right(squares)
        if fails and self.first is None:
            self.first = squares
        return fails


def with_hypothesis(seed: int) -> tuple[Squares, int, int]:
    oracle, side = Oracle(), st.integers(0, 4)
    options = settings(database=None, phases=[Phase.generate, Phase.shrink], max_examples=1000)
    result = find(
        st.frozensets(st.tuples(side, side)), oracle, settings=options, random=Random(seed)
    )
    assert oracle.first
    return oracle.first, len(oracle.tried), len(result)


def greedily(start: Squares) -> tuple[int, int]:
    oracle = Oracle()
    oracle(start)
    instance: Instance = {"squares": start}
    while less := next(
        (i for i in smaller_instances(PUZZLE, instance) if oracle(i["squares"])), None
    ):
        instance = less
    return len(oracle.tried), len(instance["squares"])


if __name__ == "__main__":
    theirs = [with_hypothesis(seed) for seed in range(50)]
    ours = [greedily(start) for start, _, _ in theirs]
    for name, results in (("Hypothesis", [result[1:] for result in theirs]), ("greedy", ours)):
        row(f"{name}: boards tried while shrinking", fmean(steps for steps, _ in results), "")
        row(f"{name}: squares in the result", fmean(size for _, size in results), "")
