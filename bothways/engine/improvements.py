"""In the worker: tell the driver how a model's search for an optimum is going."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from bothways.backends import Monitor
from bothways.core.plain import Solution, plain
from bothways.core.rules import Sense
from bothways.core.scores import Score
from bothways.engine.sender import Sender
from bothways.process.messages import Message, Send

if TYPE_CHECKING:
    from bothways.model.cpsat.formulation import Formulation


@dataclass(frozen=True)
class Improved(Message):
    """A solution that is said to be better than the last. It is no part of the run's answer."""

    seconds: float  # since the search began
    solution: Solution
    value: Score | None = None  # by a model's own objective


@dataclass(frozen=True)
class Bounded(Message):
    """By the model's own objective, no solution is better than this."""

    seconds: float
    bound: Score
    sense: Sense


@dataclass(frozen=True)
class Proved(Message):
    """The search for the optimum is over, and the solutions that follow are optimal."""

    seconds: float


class Relay(Monitor):
    """Sends on what a backend reports, if it is news. Make it just as the search begins."""

    def __init__(self, send: Send, formulation: "Formulation", sender: Sender) -> None:
        assert formulation.objective
        self._send, self._sender = send, sender
        self._formulation, self._objective = formulation, formulation.objective
        self._cost: float = inf
        self._least: float = -inf
        self._start, self._is_proved = perf_counter(), False

    def improved(self, values: tuple[int, ...]) -> None:
        with self._off_the_clock() as seconds:
            cost = self._objective.minimise.value(dict(zip(self._formulation.reported, values)))
            if cost >= self._cost:
                return
            self._cost = cost
            try:
                solution = plain(self._formulation.decode(values))
            except Exception:  # a decoder need only make sense of optimal solutions
                return
            self._send(Improved(seconds, solution, self._objective.of_sum(cost)))

    def bounded(self, least: int) -> None:
        if least > self._least:
            self._least = least
            sense: Sense = "max" if self._objective.maximising else "min"
            with self._off_the_clock() as seconds:
                self._send(Bounded(seconds, self._objective.of_sum(least), sense))

    def emit(self, values: tuple[int, ...]) -> None:
        """Take an optimal solution."""
        if not self._is_proved:
            self._is_proved = True
            with self._off_the_clock() as seconds:
                self._send(Proved(seconds))
        self._sender.put(values)

    @contextlib.contextmanager
    def _off_the_clock(self) -> Iterator[float]:
        """Gives the search's time so far, and keeps the block's own time out of it."""
        now = perf_counter()
        yield max(now - self._start - self._sender.overhead, 0.0)
        self._sender.overhead += perf_counter() - now
