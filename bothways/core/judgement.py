"""What has been proved about a model under a plan, which gives values to some of its variables."""

from dataclasses import dataclass

from bothways.core.findings import CitedLines
from bothways.core.scores import Score


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """Whatever is None has not been established."""

    allowed: bool | None = None
    # Of all the variables, and accepted by the evaluator: as the model stands, or under the repair.
    values: tuple[int, ...] | None = None

    incumbent: Score | None = None  # what those values score, if the plan is allowed
    best: Score | None = None  # of the solutions that complete the plan
    optimum: Score | None = None

    conflicts: tuple[CitedLines, ...] = ()
    no_more_conflicts: bool = False  # it is shown that the constraints outside them can hold
    repairable: bool | None = None
    relax: CitedLines | None = None  # which is `minimal` if it is shown that none costs less
    shortfall: int | None = None

    too_large: bool = False  # a question went unanswered because of its numbers, and not for time
