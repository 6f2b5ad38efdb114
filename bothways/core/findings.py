"""What has been proved about a model, or about a pair of them."""

from dataclasses import dataclass, replace

from bothways.core.faults import CitedLine
from bothways.core.plain import Solution
from bothways.core.rules import Sense
from bothways.core.scores import Score


@dataclass(frozen=True)
class CitedLines:
    lines: tuple[CitedLine, ...]
    minimal: bool  # False if time ran out before every line had been judged


@dataclass(frozen=True)
class Proof:
    """Every solution of this model is one of the other, or gets the same score there."""


@dataclass(frozen=True)
class Witness:
    """A solution that only this model allows."""

    solution: Solution
    rejected_by: CitedLines  # lines of the other


Direction = Proof | Witness | None  # None while it is not known


@dataclass(frozen=True)
class Rescored:
    """A solution of both models that their objectives judge differently."""

    solution: Solution
    scores: tuple[Score | None, Score | None]  # None where there is no objective


@dataclass(frozen=True)
class Findings:
    """Each pair is for the old model, and then for the new."""

    directions: tuple[Direction, Direction] = (None, None)
    senses: tuple[Sense | None, Sense | None] = (None, None)
    scoring: Proof | Rescored | None = None  # whether every solution gets the same score from both
    best: tuple[Score | None, Score | None] | None = None
    solvable: tuple[bool, bool] | None = None  # found together with `best`
    allow_tighter: bool = False  # the new model may lose solutions, but not the optimum or them all

    def with_direction(self, at: int, direction: Direction) -> "Findings":
        old, new = self.directions
        return replace(self, directions=(old, direction) if at else (direction, new))

    @property
    def same_solutions(self) -> bool:
        return self.directions == (Proof(), Proof())

    @property
    def equal(self) -> bool:
        return self.same_solutions and self.scoring == Proof()

    @property
    def differ(self) -> bool:
        """Whether they are shown to differ in a way that is not allowed."""
        if self.best is not None and self.best[0] != self.best[1]:
            return True
        if not self.allow_tighter:
            return any(isinstance(f, Witness | Rescored) for f in (*self.directions, self.scoring))
        if self.solvable == (True, True) and self.senses[0] != self.senses[1]:
            return True
        looser = isinstance(self.directions[1], Witness)
        return looser or self.solvable == (True, False) or self.optimum_moved

    @property
    def optimum_moved(self) -> bool:
        """Whether the optima are one number, but a solution reaches it only in the new model."""
        if not isinstance(self.scoring, Rescored) or not self.best:
            return False
        return self.scoring.scores[1] == self.best[0] == self.best[1]

    @property
    def agree(self) -> bool:
        """Whether they are proved to differ in no way but those allowed."""
        tighter = self.allow_tighter and self.directions[1] == Proof() and self.solvable is not None
        return (self.equal or tighter) and not self.differ
