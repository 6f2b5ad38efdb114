"""What there is to run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bothways.core.problem import Problem


@dataclass(frozen=True)
class Catalogue:
    puzzles: Sequence[Problem]
    exercises: Sequence[Problem]
    formats: Mapping[str, str]  # what each judge's format is about
    backends: Mapping[str, bool]  # whether each is installed
