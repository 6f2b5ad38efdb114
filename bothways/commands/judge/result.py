"""The answers to a judge's input."""

from collections.abc import Sequence
from dataclasses import dataclass

from bothways.core.results import Comparison


@dataclass(frozen=True)
class Answers:
    settled: Sequence[Comparison]  # one for each case, up to any trouble
    trouble: Comparison | None = None  # the first that gave no sure answer
