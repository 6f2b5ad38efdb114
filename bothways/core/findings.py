"""What has been proved about a model, or about a pair of them."""

import math
from dataclasses import dataclass, replace

from bothways.core.faults import Line
from bothways.core.plain import Instance, Solution


@dataclass(frozen=True, order=True)
class Citation:
    """A line, and which of the constraints or variables that it adds are meant."""

    line: Line
    parts: tuple[str, ...] = ()  # the first few of them, described
    meant: int = 1
    total: int = 1
    is_domain: bool = False


@dataclass(frozen=True)
class Citations:
    lines: tuple[Citation, ...]
    minimal: bool  # False if time ran out before every line had been judged


@dataclass(frozen=True)
class Proof:
    """Every solution of this model is one of the other."""


@dataclass(frozen=True)
class Witness:
    """A solution that only this model allows."""

    solution: Solution
    rejected_by: Citations  # lines of the other


Direction = Proof | Witness | None  # None while it is not known


@dataclass(frozen=True)
class Findings:
    """Each pair is for the old model, and then for the new."""

    directions: tuple[Direction, Direction] = (None, None)
    optimising: tuple[bool, bool] = (False, False)
    best: tuple[float | None, float | None] | None = None
    exact: bool = True  # or else a floating objective had to be rounded
    same_objective: bool = False  # word for word, on the variables that are compared
    among_optimal: bool = False  # all the solutions are the same, so `directions` is about the best

    def with_direction(self, at: int, direction: Direction) -> "Findings":
        old, new = self.directions
        return replace(self, directions=(old, direction) if at else (direction, new))

    @property
    def same_optimum(self) -> bool | None:
        if self.same_objective or not any(self.optimising):
            return True
        if self.best is None:
            return None
        old, new = self.best
        if self.exact or old is None or new is None:
            return old == new
        return math.isclose(old, new, rel_tol=1e-6)


@dataclass(frozen=True, kw_only=True)
class Diff:
    old: str
    new: str
    instance: Instance
    names: tuple[tuple[str, ...], tuple[str, ...]]  # of the variables that were compared
    others: tuple[int, int]  # how many variables each has besides
    findings: Findings
    solves: tuple[int | None, int | None] = (None, None)  # which call, if there may be several
    failure: str = ""  # why the comparison ended early
    size: int | None = None  # in a range of sizes
    agreed: tuple[int, ...] = ()  # the smaller sizes at which they are equal
    unproved: tuple[int, ...] = ()  # and those at which nothing was proved

    @property
    def solve(self) -> int | None:
        return self.solves[0] or self.solves[1]
