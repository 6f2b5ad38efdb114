"""What the engine and the reports may ask of a problem's instance.

problem/rules.py answers for a puzzle, and model/rules.py for a standalone model.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from bothways.core.captured import Origins, Outline
from bothways.core.plain import Instance, Solution
from bothways.core.problem import Problem
from bothways.core.puzzle import Published
from bothways.core.scores import Score
from bothways.core.sources import Function

Sense = Literal["max", "min"]


class CheckerFailed(Exception):
    """The checker raised an exception. The solution or the checker may be at fault."""


class Rules(ABC):
    problem: Problem
    instance: Instance
    checked: bool  # whether `examine` can tell a solution from anything else
    has_many_forms: bool  # answers that look different may be the same solution

    # Only a puzzle has these.
    unique = False  # a solution stands for its images under the symmetries
    names: Sequence[str] = ()  # as in `Case`

    # Only a standalone model has these.
    is_own_checker = False  # so a wrong answer from the problem's solver is its backend's fault
    ignores_repeats = False  # answers that differ only outside `--vars` count once
    solve: int | None = None  # which of a script's calls to solve, if it may make several
    labels: Mapping[int, Sequence[Any]] = {}  # by variable, what its numbers stand for
    origins: Origins | None = None
    outline: Outline | None = None

    @property
    @abstractmethod
    def title(self) -> str:
        """The problem and the instance, as a report names them."""

    @property
    @abstractmethod
    def sense(self) -> Sense | None:
        """Which way the objective runs, if there is one."""

    @property
    def defaults(self) -> Instance:
        """Values for the parameters that the instance leaves out."""
        return {}

    @property
    def published(self) -> Published | None:
        """A figure from outside, to hold the runs against."""
        return None

    @abstractmethod
    def examine(self, solution: Solution) -> tuple[Solution, str | None]:
        """Its canonical form, and the rule that it breaks. Call this `quietly`.

        Raises Misshapen if the checker says that it is not shaped like a solution at all.
        """

    @abstractmethod
    def values(self, solutions: Sequence[Solution], given: Sequence[Solution]) -> Sequence[Score]:
        """The objective's value for valid solutions, in canonical form and as they were given."""

    @abstractmethod
    def families(self, solutions: list[Solution]) -> list[set[Solution]]:
        """Each solution together with its images under the symmetries."""

    @abstractmethod
    def picture(self, solution: Solution) -> str:
        """A drawing in text, or nothing if the solution cannot be drawn."""

    @abstractmethod
    def ask(self, function: Function, part: str, *arguments: Any) -> Any:
        """Call the named part of the problem, with the instance after any arguments."""
