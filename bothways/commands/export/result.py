"""A model, ready to be written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Export:
    contents: bytes
    solve: int | None  # which of a script's calls to solve, if it may make several
