"""Pass a solver's solutions to the driver, and keep the cost of that out of the solver's time."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from time import perf_counter, sleep
from typing import Any

from bothways.core.limits import LIMITS
from bothways.core.plain import Solution, all_plain, flattened, plain
from bothways.process.messages import Message, Send

LARGEST_BATCH = 4096
MOST_VALUES = 1_000_000  # in one batch, which keeps its message well within the limit


@dataclass(frozen=True)
class Solutions(Message):
    batch: list[Solution]


@dataclass(frozen=True)
class ChangedLater(Message):
    """The solver changed this solution after it had given it."""

    solution: Solution


def was_changed(given: Any, snapshot: Solution, following: Any, stored: bool) -> bool:
    """If they were `stored` in a list, the changing is over, and has left one object twice."""
    return plain(given) != snapshot or (stored and following is given)


class Sender:
    _current: "Sender | None" = None
    _watchman: threading.Thread | None = None

    def __init__(self, send: Send, decode: Callable[[Any], Any] | None = None) -> None:
        self.count = 0
        self.overhead = 0.0  # seconds spent here and not in the solver
        self._send, self._decode = send, decode
        self._pending: list[Any] = []
        self._batch = 1
        self._values = 1  # in one solution, to judge by the first of the last batch
        self.flushed = perf_counter()
        self._lock = threading.Lock()

    def __enter__(self) -> "Sender":
        Sender._current = self
        if not Sender._watchman:
            Sender._watchman = threading.Thread(target=self._flush_stragglers, daemon=True)
            Sender._watchman.start()
        return self

    def __exit__(self, *_: object) -> None:
        Sender._current = None
        self._flush()

    def put(self, solution: Any) -> None:
        """Take a solution that will not change any more."""
        self._pending.append(solution)
        if len(self._pending) >= self._batch:
            start = perf_counter()
            self._flush()
            self._batch = min(2 * self._batch, LARGEST_BATCH, MOST_VALUES // self._values)
            self.overhead += perf_counter() - start

    def take(self, solutions: Iterator[Any], most: int | None) -> None:
        """Take up to `most` solutions from a solver, which may still be changing them."""
        for first in solutions:
            items = islice(chain([first], solutions), most)
            try:
                hash(first)
            except TypeError:
                self._take_snapshots(items, stored=not isinstance(solutions, Generator))
            else:
                for item in items:
                    self.put(item)
            return

    def _take_snapshots(self, items: Iterable[Any], stored: bool) -> None:
        last = snapshot = None
        warned = False
        for item in chain(items, [_END]):
            start = perf_counter()
            if not warned and last is not None and was_changed(last, snapshot, item, stored):
                self._send(ChangedLater(snapshot))
                warned = True
            last, snapshot = item, plain(item)
            self.overhead += perf_counter() - start
            if item is not _END:
                self.put(snapshot)

    def _flush(self) -> None:
        with self._lock:
            batch = self._pending[:]
            if batch:
                solutions = all_plain(list(map(self._decode, batch)) if self._decode else batch)
                del self._pending[: len(batch)]
                self.count += len(batch)
                self._values = sum(1 for _ in flattened(solutions[0])) or 1
                self._send(Solutions(solutions))
            self.flushed = perf_counter()

    @classmethod
    def _flush_stragglers(cls) -> None:
        while True:
            sleep(LIMITS.batch)
            sender = cls._current
            if sender and perf_counter() - sender.flushed > LIMITS.batch:
                try:
                    cls._flush(sender)
                except Exception:  # the batch is still pending, so the solver's thread will meet it
                    continue


_END = object()
