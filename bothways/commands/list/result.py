"""What there is to run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bothways.core.puzzle import Puzzle


@dataclass(frozen=True)
class Catalogue:
    puzzles: Sequence[Puzzle]
    formats: Mapping[str, str]  # what each judge's format is about
    backends: Mapping[str, bool]  # whether each is installed
