"""What a comparison found: its runs, their faults, and the verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal

from bothways.core.faults import Fault, Slip
from bothways.core.findings import CitedLines
from bothways.core.plain import Solution
from bothways.core.puzzle import Answer, Case, Published
from bothways.core.rules import Rules
from bothways.core.runs import Run, StopReason, Task

Verdict = Literal["agree", "solved", "disagree", "inconclusive"]
PlanVerdict = Literal["allowed", "rejected", "inconclusive"]

EXIT_STATUS: dict[Verdict | PlanVerdict, int] = {
    "agree": 0,
    "solved": 0,
    "allowed": 0,
    "disagree": 1,
    "rejected": 1,
    "inconclusive": 3,
}


def worst_verdict(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=("disagree", "inconclusive", "solved", "agree").index, default="agree")


class MissingEvidence(Enum):
    """What the runs, taken together, lack for a verdict."""

    FAILED = auto()
    UNFINISHED = auto()  # runs that the user asked for by name
    NONE_FINISHED = auto()
    NO_MODEL = auto()
    NO_HANDWRITTEN = auto()
    ALONE = auto()
    CONTRADICTED = auto()  # runs that found no solution, where CP-SAT then found one
    UNSCORED = auto()  # by the model's objective, where the puzzle states none


@dataclass(frozen=True)
class Inconclusive:
    """Why there is no verdict, and the runs that it concerns."""

    cause: StopReason | MissingEvidence
    runs: tuple[str, ...] = ()


@dataclass(frozen=True)
class GivensConflict:
    """Some of the givens, which already leave no solution."""

    noun: str
    items: tuple[Any, ...]
    minimal: bool


@dataclass(frozen=True)
class Incumbent:
    """The best checked solution that any run has met, where none has been proved optimal."""

    solver: str
    value: float
    solution: Solution


@dataclass(frozen=True, kw_only=True)
class Comparison:
    rules: Rules
    case: Case
    task: Task
    runs: tuple[Run, ...]
    faults: tuple[Fault, ...]
    verdict: Verdict
    inconclusive: Inconclusive | None
    count: int | None
    best: float | None
    seen: int  # different solutions that were found, even if no run finished
    published: Published | None  # what the runs were held against
    sample: tuple[Solution, ...]  # all the solutions, if there are few
    solutions: tuple[Solution, ...] | None  # only when they were asked for
    answer: Answer | None  # if enough is known to say what it means
    incumbent: Incumbent | None = None
    is_race: bool = False  # the user has entered solvers or backends of her own choice
    givens_conflict: GivensConflict | None = None
    slips: tuple[Slip, ...] = ()  # in the source of a model by itself
    conflict: CitedLines | None = None  # of a model by itself that has no solution
    redundant: CitedLines | None = None  # if they were asked for
    tried_to_list: bool = False  # the task is "first" because the list did not finish in its slice
    interrupted: bool = False

    @property
    def blamed(self) -> list[str]:
        return list(dict.fromkeys(fault.solver for fault in self.faults if fault.blamed))

    @property
    def sound(self) -> list[Run]:
        return sound_runs(self.runs, self.faults)

    @property
    def solvable(self) -> bool:
        return bool(self.count or self.sample)

    def whole(self) -> "Comparison":
        """For callers that have no use for part of a comparison: pass Ctrl-C on."""
        if self.interrupted:
            raise KeyboardInterrupt
        return self


def sound_runs(runs: Iterable[Run], faults: Iterable[Fault]) -> list[Run]:
    """Those that are complete and have no fault."""
    faulty = {fault.solver for fault in faults}
    return [run for run in runs if run.status == "complete" and run.solver not in faulty]
