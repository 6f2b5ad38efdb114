"""What `why` found."""

from collections.abc import Mapping
from dataclasses import dataclass

from bothways.core.faults import Slip
from bothways.core.judgement import Judgement
from bothways.core.plain import Instance, Solution
from bothways.core.results import PlanVerdict

Named = tuple[tuple[str, Solution], ...]  # variables with their values


@dataclass(frozen=True, kw_only=True)
class Why:
    model: str
    instance: Instance
    solve: int | None  # which call, if there may be several
    plan: Mapping[str, Solution]
    variables: int  # how many the model has
    outside: Named  # the plan's values that their variables' domains lack
    keeps_lines: bool
    slips: tuple[Slip, ...] = ()  # in the source, which may be why the answer is a surprise
    judgement: Judgement
    solution: Named | None  # which completes the plan, under the repair if there is one
    failure: str = ""  # why the work ended early

    @property
    def verdict(self) -> PlanVerdict:
        if self.judgement.allowed is None:
            return "inconclusive"
        return "allowed" if self.judgement.allowed else "rejected"
