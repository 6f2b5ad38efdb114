"""One search for a model's solutions, in a worker, that stops when it is told to."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from bothways import backends
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason, Unfinished
from bothways.core.scores import Score
from bothways.dropin.workers import borrowed
from bothways.engine.frozen import Frozen
from bothways.engine.improvements import Bounded, Improved
from bothways.engine.sender import Solutions
from bothways.engine.solve import RunResult, solve
from bothways.model.evaluator import Values
from bothways.model.inspection import Inspection
from bothways.process.messages import Message, Timing
from bothways.solvers.spec import RunSpec


@dataclass
class WallTimer:
    """The time that a solve has taken. As in CP-SAT it is wall time, but start-up is left out."""

    limit: float = math.inf
    is_stopped: bool = False  # set this, from any thread, to end the search
    _banked: float = 0.0
    _since: float | None = field(default_factory=lambda: LIMITS.clock.now())

    @property
    def seconds(self) -> float:
        since = self._since
        return self._banked + (0.0 if since is None else LIMITS.clock.now() - since)

    @property
    def is_up(self) -> bool:
        return self.is_stopped or self.seconds >= self.limit

    def count(self, counts: bool) -> None:
        self._banked, self._since = self.seconds, LIMITS.clock.now() if counts else None


@dataclass
class BackendSearch:
    """`found` gets each solution unchecked, and whether the search has ended with it."""

    backend: str
    text: str  # of the model
    timer: WallTimer
    found: Callable[[Values, bool], None] = lambda values, is_last: None
    bounded: Callable[[Score], None] = lambda bound: None
    lists: bool = False  # every solution, and not just one or the best
    parameters: str = ""  # CP-SAT's, as text, for a backend that takes them
    statistics: dict[str, int] = field(default_factory=dict)
    is_answered: bool = False  # the one solution that was wanted has come
    _patience: float | None = None  # until when a stopped search may end by itself

    def run(self) -> bool:
        """Whether the search finished. Raises BadInput if the backend cannot do it."""
        capabilities = backends.capabilities(self.backend)
        if self.lists and not capabilities.lists:
            raise BadInput(f"{self.backend} cannot list solutions, for it may meet one twice")
        if self.timer.is_up:
            return False
        spec = RunSpec(
            source=Frozen(self.text),
            instance={},
            defaults={},
            shape="",
            task="all" if self.lists else "first",
            backend=self.backend,
            parameters=self.parameters,
        )
        self.timer.count(False)
        try:
            with borrowed() as worker:
                result: RunResult = worker.call(
                    solve,
                    spec,
                    limit=math.inf,
                    listen=self._listen,
                    stoppable=capabilities.stoppable,
                )
        except Unfinished as why:
            if why.stop_reason in (StopReason.TIME, StopReason.GAVE_UP):
                return False
            raise self._failure(why) from None
        finally:
            self.timer.count(True)
        self.statistics = result.statistics | ({"nodes": result.nodes} if result.nodes else {})
        return self._patience is None

    def _listen(self, message: Message | None) -> None:
        match message:
            case Timing(counts):
                self.timer.count(counts)
            case Solutions(batch):
                for solution in batch:
                    if self._goes_on():
                        self.is_answered = not self.lists
                        self.found(solution[1:], self.is_answered)
            case Improved() if self._goes_on():
                self.found(message.solution[1:], False)
            case Bounded() if self._goes_on():
                self.bounded(message.bound)
        if not self._goes_on() and LIMITS.clock.now() >= (self._patience or 0):
            raise Unfinished(StopReason.TIME, "it was stopped")

    def _goes_on(self) -> bool:
        if self._patience is None and self.timer.is_up and not self.is_answered:
            # Some backends stop only with their worker. A small search ends sooner than one starts.
            waits = self.timer.is_stopped and not backends.capabilities(self.backend).stoppable
            self._patience = LIMITS.clock.now() + (LIMITS.reply if waits else 0)
        return self._patience is None

    def _failure(self, why: Unfinished) -> Exception:
        if why.stop_reason.status == "unsupported":
            return BadInput(f"{self.backend} cannot solve this model: {why}")
        error = RuntimeError(f"the backend {self.backend} failed: {why}")
        if why.traceback:
            error.add_note(why.traceback)
        return error


def check(backend: str, model: Inspection, values: Values) -> None:
    """Raise RuntimeError unless the evaluator accepts this solution."""
    if objection := model.objection(values):
        raise RuntimeError(f"the backend {backend} gave an invalid solution: {objection}")
