"""What can be wrong with a run, as values. The sentences for them are in `text/faults.py`."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from bothways.core.plain import Solution
from bothways.core.runs import StopReason
from bothways.core.scores import Score

# The last four come only from `check`.
FaultKind = Literal[
    "missing", "invalid", "duplicate", "count", "best", "crash", "hang", "answer", "whitespace"
]

EXAMPLES = 3  # of each kind of fault, for each run


# A cause is the evidence against a run.


@dataclass(frozen=True)
class BreaksRule:
    rule: str  # in the checker's words


@dataclass(frozen=True)
class Aliased:
    """It goes on changing a solution that it has yielded."""


@dataclass(frozen=True)
class Repeats:
    reported: int
    distinct: int


@dataclass(frozen=True)
class Lacks:
    found: int
    known: int
    silent: bool  # it gave nothing, not even something invalid


@dataclass(frozen=True)
class Beaten:
    value: Score
    best: Score
    rival: str


@dataclass(frozen=True)
class FalseBound:
    """It claims that no solution is better than `bound`, and the fault's solution is."""

    bound: Score
    value: Score
    rival: str


@dataclass(frozen=True)
class Contradicts:
    """Its count, best value or claim of no solution goes against a figure that can be trusted."""

    own: float | None  # None if it finds no solution
    right: float
    authority: Literal["published", "list", "found"]
    source: str = ""  # the publication, or the run that made the list


@dataclass(frozen=True)
class Differs:
    """The runs differ, and nothing shows which is right."""

    measure: Literal["count", "optimum", "solutions"]
    own: Score
    rivals: tuple[tuple[str, Score], ...]


@dataclass(frozen=True)
class EndsEarly:
    reason: str  # a crashed or stuck run's own
    stop_reason: StopReason


@dataclass(frozen=True)
class WrongOutput:
    """A program's first wrong line (None is the end), or else what its JSON lacks."""

    line: int = 0
    expected: str | None = None
    actual: str | None = None


Cause = (
    BreaksRule
    | Aliased
    | Repeats
    | Lacks
    | Beaten
    | FalseBound
    | Contradicts
    | Differs
    | EndsEarly
    | WrongOutput
)


# A diagnosis says how the fault came about. One is given only when it has been established.


@dataclass(frozen=True, order=True)
class Line:
    file: str
    number: int  # 0 in a saved model, where `source` describes the constraint
    source: str
    called_from: tuple["Line", ...] = ()  # the nearest caller first


Loop = tuple[tuple[str, str], ...]  # the variables of the loops around a call, with their values


@dataclass(frozen=True, order=True)
class CitedLine:
    """A line, and which of the constraints or variables that it adds are meant."""

    line: Line
    parts: tuple[str, ...] = ()  # the first few of them, described
    meant: int = 1
    total: int = 1
    is_domain: bool = False
    loops: tuple[Loop, ...] = ()  # for each constraint that is meant
    by: tuple[int, ...] = ()  # what each is missed by, or 0 where that was not measured


@dataclass(frozen=True)
class DecidedByPython:
    """Python took a comparison of variables as true or false, before the model saw it."""

    line: Line
    links: int  # of the chained comparison, or 0 if `and`, `or` or `not` asked for its truth


@dataclass(frozen=True)
class LateBinding:
    """The functions that a line added share outer variables, which changed from one to the next."""

    line: Line
    times: int
    variables: Loop  # with their last values, or "" where those cannot be shown
    identical: bool  # so they are all one constraint


Slip = DecidedByPython | LateBinding


@dataclass(frozen=True)
class Slips:
    found: tuple[Slip, ...]


@dataclass(frozen=True)
class LostBranch:
    solution: Solution
    unreached: Solution  # its shortest prefix with which nothing is found, or None
    reached: Solution  # its longest prefix that was a node, or None


@dataclass(frozen=True)
class Change:
    variable: str
    lines: tuple[Line, ...]  # whose changes to it outlast a choice


@dataclass(frozen=True)
class Unrestored:
    """Its answer is right if these variables are put back after each choice, and not with fewer."""

    changes: tuple[Change, ...]
    branch: LostBranch | None = None


@dataclass(frozen=True)
class Rejected:
    """The parts of a model that reject a solution, and under --unique all of its family."""

    solution: Solution
    members: int
    lines: tuple[CitedLine, ...]
    constraints: int = 0
    narrow: tuple[str, ...] = ()  # helper variables whose domains take part
    outside: tuple[tuple[str, int], ...] = ()  # variables, and values that their domains lack
    objective: bool = False
    slips: tuple[Slip, ...] = ()


@dataclass(frozen=True)
class Discarded:
    """A user's inference rules out a solution of the model, after choices that all belong to it."""

    function: str
    choices: tuple[tuple[str, int], ...]
    needed: tuple[str, int]  # the variable, and the value that it loses
    failure: str  # what the function returned, if it reported a dead end instead
    solution: Solution = None


@dataclass(frozen=True)
class LeftFree:
    solution: Solution
    variables: tuple[str, ...]
    lines: tuple[Line, ...]
    by_itself: bool = False  # the model belongs to no puzzle
    decoded_alike: bool = False  # they are the solution's own variables, and no helpers


@dataclass(frozen=True)
class SameSolution:
    """Two answers that look different have one canonical form."""

    first: Solution
    second: Solution
    only_fault: bool = False  # it finished, and nothing else is wrong


@dataclass(frozen=True)
class Unsteady:
    """It is right on one call and wrong on another."""

    repeatable: bool  # every fresh process goes from right to wrong in the same way


@dataclass(frozen=True)
class ValueForCount:
    """The number that it returns is the best value."""


@dataclass(frozen=True)
class NoAnswer:
    """It should return one answer, and it reported failure."""


class Reading(Enum):
    """Another way to read its answers, in which every one of them is right."""

    FROM_ONE = auto()
    FROM_ZERO = auto()
    TRANSPOSED = auto()


@dataclass(frozen=True)
class OwnWords:
    text: str  # a traceback, or a program's stderr


Diagnosis = (
    LostBranch
    | Unrestored
    | Rejected
    | Discarded
    | LeftFree
    | SameSolution
    | Unsteady
    | ValueForCount
    | NoAnswer
    | Reading
    | OwnWords
    | Slips
)


@dataclass(frozen=True)
class Fault:
    solver: str
    kind: FaultKind
    cause: Cause
    solution: Solution = None
    total: int = 1  # how many faults of this kind the run has; only the first few are reported
    repetition: int = 1
    diagnosis: Diagnosis | None = None

    @property
    def blamed(self) -> bool:
        return not isinstance(self.cause, Differs)
