"""Rank the runs of each contender, so that its spread can be held against another's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bothways.commands.common.sampling.result import Samples
from bothways.commands.common.sampling.text import short_names
from bothways.core.rules import Sense
from bothways.core.runs import Run

Rank = tuple[float, float]  # lower is better: the time to finish, and then the value reached


@dataclass(frozen=True)
class Spread:
    """One formulation with one setting, under every seed."""

    solver: str
    runs: tuple[Run, ...]  # the best first
    ranks: tuple[Rank, ...]

    @classmethod
    def of(cls, solver: str, runs: Sequence[Run], sense: Sense | None) -> "Spread":
        ordered = sorted(runs, key=lambda run: _rank(run, sense))
        return cls(solver, tuple(ordered), tuple(_rank(run, sense) for run in ordered))

    @property
    def finished(self) -> int:
        return sum(run.status == "complete" for run in self.runs)

    @property
    def landmarks(self) -> tuple[Run, Run, Run]:
        """Its best, median and worst runs."""
        return self.runs[0], self.runs[(len(self.runs) - 1) // 2], self.runs[-1]

    @property
    def is_one_search(self) -> bool:
        """Whether every seed led to the very same work."""
        work = self.runs[0].statistics
        return len(self.runs) > 1 and bool(work) and all(r.statistics == work for r in self.runs)

    def is_clear_of(self, other: "Spread") -> bool:
        """Whether its worst run is better than the other's best."""
        return self.ranks[-1] < other.ranks[0]


def spreads(samples: Samples, sense: Sense | None) -> list[Spread]:
    """The best median first. A contender that failed or was wrong is not ranked."""
    names = short_names(samples)
    found = [
        Spread.of(names[solver], runs, sense)
        for solver, runs in samples.runs.items()
        if solver not in samples.wrong and all(r.status in ("complete", "stopped") for r in runs)
    ]
    return sorted(found, key=lambda each: (each.ranks[(len(each.ranks) - 1) // 2], each.ranks))


def _rank(run: Run, sense: Sense | None) -> Rank:
    if run.status == "complete":
        return run.seconds.search, 0
    if run.incumbent is None:
        return math.inf, math.inf
    return math.inf, -run.incumbent if sense == "max" else run.incumbent
