"""A run: one solver, on one backend, on one instance."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Literal

from bothways.core.hindrances import Obstacle
from bothways.core.plain import jsonable

Task = Literal["all", "count", "first"]
Side = Literal["handwritten", "model"]
Status = Literal["complete", "stopped", "skipped", "unsupported", "error"]


class Halt(StrEnum):
    """Why a run is not complete."""

    NOT_BEGUN = auto()  # Ctrl-C came first
    DROPPED = auto()  # it was too slow for a smaller instance
    HOPELESS = auto()  # it was predicted to pass its limit by far
    INTERRUPTED = auto()
    TIME = auto()
    MEMORY = auto()
    LOADING = auto()
    REFUTED = auto()  # it had given more than enough wrong answers
    GAVE_UP = auto()  # of its own accord, which says nothing of whether there is a solution
    DECLINED = auto()
    LACKS_PARAMETER = auto()
    CRASH = auto()
    UNUSABLE = auto()  # we could not call it, or could not read its answer

    @property
    def status(self) -> Status:
        if self in (Halt.NOT_BEGUN, Halt.DROPPED, Halt.HOPELESS):
            return "skipped"
        if self in (Halt.DECLINED, Halt.LACKS_PARAMETER):
            return "unsupported"
        return "error" if self in (Halt.CRASH, Halt.UNUSABLE) else "stopped"


class Unfinished(Exception):
    def __init__(
        self,
        halt: Halt,
        reason: str,
        traceback: str | None = None,
        obstacle: Obstacle | None = None,
    ) -> None:
        super().__init__(reason)
        self.halt, self.traceback, self.obstacle = halt, traceback, obstacle


@dataclass(frozen=True)
class Seconds:
    setup: float = 0.0
    build: float = 0.0
    search: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Run:
    solver: str
    side: Side
    backend: str | None = None
    status: Status = "complete"
    reason: str | None = None  # in the words of whatever halted it; code looks at `halt`
    count: int | None = None  # distinct solutions; None unless the run is complete
    raw_count: int | None = None  # everything that it reported, repeats included
    best: float | None = None
    nodes: int | None = None
    statistics: Mapping[str, int] = field(default_factory=dict)
    seconds: Seconds = Seconds()
    searches: tuple[float, ...] = ()  # each repetition's search time
    traceback: str | None = None

    halt: Halt | None = field(default=None, repr=False)
    obstacle: Obstacle | None = field(default=None, repr=False)
    listed: bool = field(default=True, repr=False)  # False if only its count can be compared
    partly_checked: bool = field(default=False, repr=False)

    @property
    def function(self) -> str:
        """The solver's name without the backend."""
        return self.solver.removesuffix(f"@{self.backend}")

    def halted(self, halt: Halt, reason: str, traceback: str | None = None) -> "Run":
        return replace(self, status=halt.status, halt=halt, reason=reason, traceback=traceback)

    def hindered(self, obstacle: Obstacle, reason: str) -> "Run":
        unusable = self.halted(Halt.UNUSABLE, reason, self.traceback)
        return replace(unusable, obstacle=obstacle, count=None, raw_count=None, best=None)

    def to_dict(self) -> dict[str, Any]:
        return {
            name: jsonable(value)
            for name, value in asdict(self).items()
            if name not in ("halt", "obstacle", "listed", "partly_checked")
            and not (value is None and name in ("reason", "traceback"))
        }
