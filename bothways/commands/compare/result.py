"""How each solver fared over a file of instances."""

from collections import Counter
from dataclasses import dataclass

from bothways.core.results import Verdict, worst_status


@dataclass(frozen=True)
class SolverTimes:
    solver: str
    solved: int
    total: float = 0
    median: float = 0
    worst: float = 0
    hardest: str = ""  # the first instance that it did not finish, or else its slowest


@dataclass(frozen=True)
class FileSummary:
    verdicts: Counter[Verdict]
    unreadable: int
    rows: tuple[SolverTimes, ...]  # the best first

    @property
    def status(self) -> int:
        """The exit status: bad input, or else the worst verdict."""
        return 2 if self.unreadable else worst_status(self.verdicts)
