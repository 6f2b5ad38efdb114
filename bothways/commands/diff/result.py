"""What a diff found."""

from dataclasses import dataclass

from bothways.core.findings import Findings
from bothways.core.plain import Instance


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
    agreed: tuple[int, ...] = ()  # the smaller sizes at which they agree
    unproved: tuple[int, ...] = ()  # and those at which nothing was proved

    @property
    def solve(self) -> int | None:
        return self.solves[0] or self.solves[1]
