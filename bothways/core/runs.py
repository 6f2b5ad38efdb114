"""A run: one solver, on one backend, on one instance."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from enum import Enum, StrEnum, auto
from typing import Any, Literal, NamedTuple

from bothways.core.capabilities import Height
from bothways.core.plain import jsonable

Task = Literal["all", "count", "first"]
Side = Literal["handwritten", "model"]
Status = Literal["complete", "stopped", "skipped", "unsupported", "error"]


class StopReason(StrEnum):
    """Why a run is not complete."""

    NOT_BEGUN = auto()  # Ctrl-C came first, or it was too slow for a smaller instance
    HOPELESS = auto()  # it was predicted to overrun its limit by far
    INTERRUPTED = auto()
    TIME = auto()
    MEMORY = auto()
    LOADING = auto()  # its file was still loading at the limit
    REFUTED = auto()  # it had given more than enough wrong answers
    GAVE_UP = auto()  # of its own accord, which says nothing of whether there is a solution
    DECLINED = auto()
    LACKS_PARAMETER = auto()
    CRASH = auto()
    VALUE_ERROR = auto()  # raised on purpose: a crash, or its word for "no solution"
    # We cannot use the function as it is. None of these shows that it is wrong.
    UNLOADABLE = auto()  # its file fails while it is imported, or it reads standard input
    UNCALLABLE = auto()  # its parameters are not the puzzle's
    MISSING_PACKAGE = auto()
    UNREADABLE = auto()
    NOTHING_READ = auto()  # it printed no solution that we can read, and perhaps there is none
    ONLY_ONE = auto()  # it gives one solution, where all were wanted

    @property
    def status(self) -> Status:
        if self in (StopReason.NOT_BEGUN, StopReason.HOPELESS):
            return "skipped"
        if self in (StopReason.DECLINED, StopReason.LACKS_PARAMETER):
            return "unsupported"
        return (
            "error" if self in (StopReason.CRASH, StopReason.VALUE_ERROR, *UNUSABLE) else "stopped"
        )


NEVER_CALLED = (StopReason.UNLOADABLE, StopReason.UNCALLABLE, StopReason.MISSING_PACKAGE)
UNUSABLE = (*NEVER_CALLED, StopReason.UNREADABLE, StopReason.NOTHING_READ, StopReason.ONLY_ONE)


class Unfinished(Exception):
    """A job ended before it had a result."""

    def __init__(self, stop_reason: StopReason, reason: str, traceback: str | None = None) -> None:
        super().__init__(reason)
        self.stop_reason, self.traceback = stop_reason, traceback


@dataclass(frozen=True)
class Seconds:
    setup: float = 0.0
    build: float = 0.0
    search: float = 0.0


class Point(NamedTuple):
    """Where a search for an optimum stood, so long after it began."""

    seconds: float
    incumbent: float | None
    bound: float | None


@dataclass(frozen=True, kw_only=True)
class Run:
    solver: str
    side: Side
    backend: str | None = None
    status: Status = "complete"
    reason: str | None = None  # in the words of whatever stopped it; code looks at `stop_reason`
    count: int | None = None  # distinct solutions; None unless the run is complete
    raw_count: int | None = None  # everything that it reported, repeats included
    best: float | None = None  # the optimum; None unless the run is complete
    incumbent: float | None = None  # the value of its best checked solution, optimal or not
    bound: float | None = None  # it claims that no solution is better than this
    history: tuple[Point, ...] = ()  # each change in those two
    nodes: int | None = None
    statistics: Mapping[str, int] = field(default_factory=dict)
    seconds: Seconds = Seconds()
    searches: tuple[float, ...] = ()  # each repetition's search time
    traceback: str | None = None
    adapter: str | None = None  # how a user's function was called and read

    stop_reason: StopReason | None = field(default=None, repr=False)
    used: float = field(default=0.0, repr=False)  # of its limit, as the driver measured it
    elapsed: float = field(default=0.0, repr=False)  # at its end, on the clock of its history
    listed: bool = field(default=True, repr=False)  # False if only its count can be compared
    is_program: bool = field(default=False, repr=False)  # a script or a command
    partly_checked: bool = field(default=False, repr=False)
    height: Height | None = field(default=None, repr=False)  # its backend's, if it has one

    @property
    def function(self) -> str:
        """The solver's name without the backend."""
        return self.solver.removesuffix(f"@{self.backend}")

    def stopped(self, stop_reason: StopReason, reason: str, traceback: str | None = None) -> "Run":
        return replace(
            self,
            status=stop_reason.status,
            stop_reason=stop_reason,
            reason=reason,
            traceback=traceback,
        )

    def unusable(self, stop_reason: StopReason, reason: str) -> "Run":
        """The same run, with nothing claimed of its answers."""
        run = self.stopped(stop_reason, reason, self.traceback)
        return replace(
            run, count=None, raw_count=None, best=None, incumbent=None, bound=None, history=()
        )

    def to_dict(self) -> dict[str, Any]:
        public = {each.name for each in fields(self) if each.repr}
        return {
            name: jsonable(value)
            for name, value in asdict(self).items()
            if name in public and not (value is None and name in ("reason", "traceback", "adapter"))
        }


class Budgeted(Enum):
    """How a search stands to a budget of nodes."""

    WITHIN = auto()
    OVER = auto()
    NO_RECURSION = auto()
    UNWATCHED = auto()  # it could not be watched to its end
