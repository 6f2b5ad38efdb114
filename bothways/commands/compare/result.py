"""How each solver fared over a file of instances. The result for one instance is a `Comparison`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bothways.core.errors import BadInput
from bothways.core.results import Comparison, Verdict


@dataclass(frozen=True)
class FileEntry:
    found: Comparison | BadInput
    terse: bool  # it is one of many, so a line is enough unless something is wrong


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
    curves: Mapping[str, Sequence[float]]  # each solver's sorted times, if a plot was asked for
    several: bool  # the file holds more than one instance
    workers: int  # instances that were compared at a time
    interrupted: bool


def label(found: Comparison) -> str:
    """The short name of an instance from a file: its line."""
    return found.case.origin.rpartition(", ")[2]
