"""The reports of a sweep, and what they say about growth."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from bothways.commands.common.sampling.result import Samples
from bothways.core.results import Comparison
from bothways.core.runs import Run

STEPS = 3  # growth is averaged over the last few, where start-up costs matter least


@dataclass
class Sweep:
    heading: str
    limit: float  # seconds for each run
    reports: dict[int, Comparison] = field(default_factory=dict)  # by size

    def solvers(self) -> list[str]:
        return list(dict.fromkeys(run.solver for r in self.reports.values() for run in r.runs))

    def runs(self, solver: str) -> dict[int, Run]:
        return {
            size: run for size, r in self.reports.items() for run in r.runs if run.solver == solver
        }

    def seconds(self, solver: str) -> dict[int, float]:
        return {
            size: run.seconds.search
            for size, run in self.runs(solver).items()
            if run.status == "complete"
        }

    def nodes(self, solver: str) -> dict[int, float]:
        return {size: run.nodes for size, run in self.runs(solver).items() if run.nodes}

    def winners(self) -> list[tuple[str, list[int]]]:
        """Each stretch of sizes over which one solver is the fastest."""
        best = [
            (winner, size) for size, report in self.reports.items() if (winner := fastest(report))
        ]
        return [
            (name, [size for _, size in part]) for name, part in groupby(best, lambda pair: pair[0])
        ]


@dataclass(frozen=True)
class SampledSweep:
    heading: str
    points: Mapping[int, Samples]  # by size
    interrupted: bool = False


def fastest(report: Comparison) -> str | None:
    sound = report.sound
    return min(sound, key=lambda run: run.seconds.search).solver if sound else None


def growth(by_size: dict[int, float]) -> float | None:
    """The factor for each step in size: a geometric mean over the last few."""
    sizes = sorted(by_size)[-STEPS - 1 :]
    if len(sizes) < 2:
        return None
    return float((by_size[sizes[-1]] / by_size[sizes[0]]) ** (1 / (sizes[-1] - sizes[0])))
