"""Many comparisons that differ only in a seed, and what they say together."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bothways.core.results import Comparison, Verdict
from bothways.core.runs import Run


@dataclass
class Samples:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    solvable: int = 0
    unsolvable: int = 0
    runs: dict[str, list[Run]] = field(default_factory=dict)  # by solver, in order of the seeds
    wrong: list[str] = field(default_factory=list)  # the solvers that were blamed
    trouble: Comparison | None = None  # the first with a fault, a crash or a refusal
    interrupted: bool = False
    solve: int | None = None  # which of a script's calls to solve, if it may make several

    def add(self, report: Comparison, names: Sequence[str]) -> None:
        """Each of the report's runs is filed under its name in `names`."""
        self.verdicts[report.verdict] += 1
        self.solve = report.rules.solve
        if report.answer:  # a solution was found, or the search for one came to its end
            self.solvable += report.answer.exists
            self.unsolvable += not report.answer.exists
        for name, run in zip(names, report.runs, strict=True):
            self.runs.setdefault(name, []).append(run)
            if run.solver in report.blamed and name not in self.wrong:
                self.wrong.append(name)
        if report.faults or any(run.status in ("error", "unsupported") for run in report.runs):
            self.trouble = self.trouble or report

    @property
    def total(self) -> int:
        return self.verdicts.total()

    @property
    def undecided(self) -> int:
        return self.total - self.solvable - self.unsolvable

    def unfinished(self, solver: str) -> int:
        return sum(run.status != "complete" for run in self.runs[solver])

    def seconds(self, solver: str) -> list[float]:
        """In rising order. To drop the unfinished runs would flatter a solver, so they are ∞."""
        runs = self.runs[solver]
        return sorted(r.seconds.search if r.status == "complete" else math.inf for r in runs)

    def nodes(self, solver: str) -> list[float]:
        """The same for nodes, where a search that was too long to count is ∞ too."""
        return sorted(math.inf if run.nodes is None else run.nodes for run in self.runs[solver])


def percentile(ordered: Sequence[float], percent: int) -> float | None:
    """The least value that this share of them do not pass. None if that run did not finish."""
    value = ordered[math.ceil(len(ordered) * percent / 100) - 1]
    return None if value == math.inf else value
