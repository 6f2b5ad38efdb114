"""A class's marks: what was asked, and what became of each instance for each submission."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path, PurePosixPath
from typing import Literal, get_args

from bothways.commands.check.result import Check
from bothways.core.faults import FaultKind, Line
from bothways.core.plain import Instance, Solution
from bothways.core.puzzle import Puzzle
from bothways.core.runs import Budgeted, StopReason, Task

Standing = Literal["right", "wrong", "slow", "unusable"]


class Penalty(Enum):
    """Why an instance earned nothing, where no fault's kind, stop reason or node budget says it."""

    ALIASED = auto()
    NO_FILE = auto()
    UNCLEAR_FILE = auto()
    NO_SOLVER = auto()
    ONLY_COUNTS = auto()
    CONFINED = auto()  # it crashes, but only on a kind that it may never have been meant for
    FINDS_NOTHING = auto()  # it rightly gave no solution, but it solved no other instance


Miss = FaultKind | StopReason | Budgeted | Penalty  # why an instance earned nothing

_WRONG = (*get_args(FaultKind), StopReason.CRASH, Penalty.ALIASED)
_SLOW = (StopReason.TIME, StopReason.MEMORY, StopReason.NOT_BEGUN, Budgeted.OVER)


def standing(miss: Miss) -> Standing:
    """What this reason for losing a mark shows about a submission."""
    return "wrong" if miss in _WRONG else "slow" if miss in _SLOW else "unusable"


@dataclass(frozen=True)
class Naive:
    """A wrong solver, which the instances ought to catch."""

    name: str
    without: Line | None = None  # the line of the model that it leaves out
    half: int = 0  # 1 or 2 if it leaves out only every other constraint that the line adds


@dataclass(frozen=True)
class Weakened:
    """What the model gives when a line is left out."""

    line: Line
    half: int  # 1 or 2 if only every other constraint of the line is left out, and otherwise 0
    solutions: tuple[Solution, ...] | None  # the first few, or None if its decoder fails on them
    effort: float


@dataclass(frozen=True)
class Question:
    instance: Instance
    solvable: bool
    needs_answer: bool = True  # False if a solver that gives nothing is right
    catches: frozenset[Naive] = frozenset()


@dataclass(frozen=True)
class Refutation:
    """A submission gave a solution that obeys the checker, and that the references lack."""

    submission: str
    instance: Instance
    solution: Solution


@dataclass(frozen=True, kw_only=True)
class TestSet:
    """What everyone is asked."""

    puzzle: Puzzle
    questions: tuple[Question, ...]
    task: Task
    unique: bool
    seconds: float  # for each instance
    max_nodes: int | None
    seed: int
    size: int | None
    is_confined: bool  # or else the submissions were trusted
    name: str = ""  # of the part, in an assignment
    weight: float = 1
    function: str = ""  # the one that is asked for, if the teacher has named it
    uncaught: tuple[Naive, ...] = ()  # those that no question was found to catch
    refuted: tuple[Refutation, ...] = ()  # known only once the class has been marked


@dataclass(frozen=True)
class Upload:
    """One student's files, from a folder, a zip or a notebook."""

    code: Mapping[PurePosixPath, bytes]  # as Python, even for a notebook
    others: tuple[str, ...] = ()  # the names of the rest
    refusal: str = ""  # why none of them could be read
    wanted: str = ""  # the name that the answer must have, if the teacher has given one


@dataclass(frozen=True)
class Submission:
    name: str  # a file's path, as it was given, or a student's name
    path: Path  # for an upload, where it came from, and once the answer is chosen, its name there
    function: str = ""  # until it has been found, if the teacher did not name it
    upload: Upload | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Deduction:
    miss: Miss
    words: str = ""  # of whatever stopped the run
    names: tuple[str, ...] = ()  # of the functions that might be the solver, or of the kinds
    is_timed: bool = False  # a time limit had a part in it


@dataclass(frozen=True)
class Mark:
    submission: Submission
    losses: tuple[Deduction | None, ...]  # for each question; None if it was answered rightly
    copy: Path | None = None  # the temporary file that was run, which tracebacks name
    check: Check | None = None  # what `check` would say of its trouble, if that was asked for
    test: str = ""  # for `selftest`, to show the student that trouble again
    refutation: Refutation | None = None

    @property
    def passed(self) -> int:
        return self.losses.count(None)

    @property
    def score(self) -> float:
        return _out_of_100(self.passed / len(self.losses), not any(self.losses))

    @property
    def misses(self) -> Counter[Miss]:
        return Counter(loss.miss for loss in self.losses if loss)

    @property
    def status(self) -> Standing:
        """One wrong answer is evidence. Without any, it is whatever cost the most."""
        causes = (miss for miss in self.misses.elements() if miss is not Penalty.FINDS_NOTHING)
        costs = Counter[Standing](standing(miss) for miss in causes)
        return "wrong" if costs["wrong"] else max(costs, key=costs.__getitem__, default="right")

    @property
    def limited_by_time(self) -> bool:
        return any(loss.is_timed for loss in self.losses if loss)

    @property
    def trouble(self) -> int | None:
        """The first question that shows the reason for its status."""
        return next((k for k, loss in enumerate(self.losses) if self.is_due_to(loss)), None)

    def is_due_to(self, loss: Deduction | None) -> bool:
        """Whether this loss is a reason for its status."""
        if not loss or loss.miss is Penalty.FINDS_NOTHING:
            return False
        return standing(loss.miss) == self.status


@dataclass(frozen=True)
class Row:
    """One submission's marks, for each part in order. A puzzle by itself is one part."""

    submission: Submission
    parts: tuple[tuple[TestSet, Mark], ...]

    @property
    def marks(self) -> list[Mark]:
        return [mark for _, mark in self.parts]

    @property
    def has_parts(self) -> bool:
        """Whether it is for an assignment, whose parts have names."""
        return bool(self.parts[0][0].name)

    @property
    def score(self) -> float:
        earned = sum(self.share(part) * m.passed / len(m.losses) for part, m in self.parts)
        return _out_of_100(earned, self.status == "right")

    @property
    def status(self) -> Standing:
        """One wrong part is evidence. Without any, it is that of the part that cost the most."""

        def gravity(part: TestSet, mark: Mark) -> tuple[bool, float]:
            return mark.status == "wrong", part.weight * (100 - mark.score)

        return max(self.parts, key=lambda pair: gravity(*pair))[1].status

    def share(self, test_set: TestSet) -> float:
        """How much of the whole this part is worth, from 0 to 1."""
        return test_set.weight / sum(part.weight for part, _ in self.parts)


@dataclass(frozen=True)
class Marks:
    test_sets: tuple[TestSet, ...]  # for each part
    rows: Mapping[Submission, Row]  # in order; after Ctrl-C, only those that were ready
    interrupted: bool


def _out_of_100(share: float, is_faultless: bool) -> float:
    """Rounding never gives full marks."""
    return 100.0 if is_faultless else min(round(100 * share, 1), 99.9)
