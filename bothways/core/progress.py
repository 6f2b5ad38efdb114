"""How the engine says what it is doing. This base class keeps quiet."""

from bothways.core.faults import Slip
from bothways.core.runs import Run
from bothways.core.scores import Score


class Progress:
    def running(self, what: str, done: float = 0, total: float | None = None) -> None:
        """Called many times a second while a solver runs."""

    def improving(self, incumbent: Score | None, bound: Score | None) -> None:
        """Where the running solver's search for an optimum stands. Called as often."""

    def finished(self, run: Run) -> None:
        """A run has ended, in whatever way."""

    def slipped(self, slips: tuple[Slip, ...]) -> None:
        """A standalone model has been built with these slips, and is about to be solved."""

    def answered(self, run: Run, picture: str | None) -> None:
        """A standalone model's run has ended with this solution, or shown that there is none."""

    def proved(self, optimum: Score) -> None:
        """A model's optimum is known, and listing its ties is taking a while."""

    def instances(self, done: int, total: int | None) -> None:
        """Called between the instances of a file, a sweep or a check."""
