"""What a check found."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from bothways.core.faults import Aliased, EndsEarly, Fault
from bothways.core.plain import Instance
from bothways.core.puzzle import Kind
from bothways.core.results import Comparison
from bothways.core.runs import NEVER_CALLED, UNUSABLE, StopReason

LARGEST = 10  # of the sizes that a puzzle's `random` is asked for


class Failure(Enum):
    """Faults, grouped by what they show. Shrinking keeps to one group."""

    WRONG = auto()
    ALIASED = auto()
    WHITESPACE = auto()
    CRASH = auto()
    FLOOD = auto()  # a program prints without end
    LATE = auto()  # it overran a limit, which by itself does not make it wrong
    UNUSABLE = auto()  # and nor does this

    @classmethod
    def of(cls, fault: Fault) -> "Failure":
        match fault.cause:
            case EndsEarly(stop_reason=why) if why in (StopReason.LOADING, *UNUSABLE):
                return cls.UNUSABLE
            case EndsEarly(stop_reason=StopReason.REFUTED):
                return cls.FLOOD
            case EndsEarly(stop_reason=why):
                return cls.CRASH if why.status == "error" else cls.LATE
            case Aliased():
                return cls.ALIASED
        return cls.WHITESPACE if fault.kind == "whitespace" else cls.WRONG


class Skip(Enum):
    """Why we left an input out. If it was the solver that refused, there is a stop reason."""

    NO_REFERENCE = auto()  # the puzzle's own solvers did not finish
    UNPROMISED = auto()  # the judge would not ask this, or the user has left it out


Skipped = tuple[Skip | StopReason, str]  # with the solver's own words


class Unproven(Enum):
    """Why a check that found nothing wrong is still no pass, where no stop reason says it."""

    NOTHING_TRIED = auto()
    UNUSABLE = auto()
    CONFINED = auto()  # it crashes, but only on instances that it may never have been meant for
    FIXED = auto()  # it is right on one size alone
    STUCK = auto()  # it may be slow, and it may never end
    UNCONFIRMED = auto()  # the puzzle has no solvers that could show a lost solution


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One input, and how the solver or program did on it."""

    skipped: Skipped | None = None
    confirmed: bool = True  # its answer is known to be complete, and not only valid
    seconds: float = 0.0  # the subject's own CPU time
    faults: tuple[Fault, ...] = ()
    comparisons: tuple[Comparison, ...] = ()  # a program's input may hold several cases
    matched: int | None = None  # solutions, if it passed on one rung's word, with no comparison
    texts: tuple[str, str, str] | None = None  # a program's input, right output and real output
    recurs: Literal["always", "on a second call", "never"] = "always"  # in a fresh process

    @property
    def failure(self) -> Failure | None:
        return Failure.of(self.faults[0]) if self.faults else None

    @property
    def solvable(self) -> bool:
        return bool(self.matched) or any(each.solvable for each in self.comparisons)

    @property
    def never_called(self) -> bool:
        """Whether the function could not even be loaded and called."""
        return any(run.stop_reason in NEVER_CALLED for run in self.comparisons[0].runs)

    @property
    def instance(self) -> Instance:
        return self.comparisons[-1].case.instance


@dataclass(frozen=True, kw_only=True)
class Check:
    solver: str  # or a program's command
    subject: str  # a puzzle or a judge's format
    references: tuple[str, ...]  # where the right answers came from; for a program, both halves
    adapter: str | None = None  # how a function was called and read
    is_for_one: bool = False  # it gives one solution by design, so no more were asked of it
    is_printed: bool = False  # its solutions were read from what it prints
    ignores_input: bool = False  # so it was tried only on the instance that it solves
    verdict: Literal["agree", "disagree", "inconclusive"]
    inconclusive: Unproven | StopReason | None
    tried: int
    without_solution: int
    by_one_half: int = 0  # of those tried, how many passed on the word of the first reference alone
    declined: int
    skipped: frozenset[Skipped]
    largest: Trial | None  # one of the largest inputs that passed
    largest_size: int
    limited_by_time: bool
    trouble: Trial | None  # the counterexample, or else the input that leaves it unproven
    interrupted: bool
    confined: tuple[Kind, ...] = ()  # all its trouble is on these
    passed_elsewhere: int = 0
    threads: int = 1  # instances that were tried at a time
    size: int | None = None  # the one that was asked for, or else the one to ask for

    # For saying how to see the trouble again:
    in_file: bool = True  # or else it is a function in hand
    command: tuple[str, ...] = ()  # a program's, or none for a function
    backends: tuple[str, ...] = ()
    seed: int = 0
    limit: float = 0.0  # seconds for one input
