"""Work on several instances at once, each in a lane with workers of its own.

A lane is a thread of the driver, and lanes take turns: one runs until it has to wait for a child
process. So the searches run in parallel, and no other code needs to know about threads.
"""

import contextlib
import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from itertools import count, islice
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


class _Here(threading.local):
    turn: "threading.Lock | None" = None  # held by whichever thread is running
    is_over: threading.Event | None = None  # set once nobody wants this lane's result
    crew = 0  # which set of workers is its own
    held_up = 0.0  # seconds that it has waited for its turn


_here = _Here()


def is_inside() -> bool:
    return _here.is_over is not None


def crew() -> int:
    """The first lane borrows the workers of the thread that spreads, for they are warm."""
    return _here.crew


def clock() -> float:
    """For time limits. It stands still while this thread waits its turn: no child is to blame."""
    return monotonic() - _here.held_up


@contextlib.contextmanager
def waiting() -> Iterator[None]:
    """Let the other lanes run meanwhile."""
    if turn := _here.turn:
        turn.release()
    try:
        yield
    finally:
        if turn:
            _take(turn)
    if _here.is_over and _here.is_over.is_set():
        raise KeyboardInterrupt


def _take(turn: threading.Lock) -> None:
    """Even if Ctrl-C comes while we wait, for the code that handles it must have the turn too."""
    start = monotonic()
    try:
        turn.acquire()
    except KeyboardInterrupt:
        turn.acquire()
        raise
    _here.held_up += monotonic() - start


def spread(
    work: Callable[[T], R], items: Iterable[T], lanes: int, ahead: int = 1, after: int = 0
) -> Generator[R, None, None]:
    """The results in order. Close it when done.

    There is one item in hand for each lane, and `ahead` items once `after` results are out.
    """
    if lanes == 1:
        yield from map(work, items)
        return
    turn, is_over = threading.Lock(), threading.Event()
    tasks: queue.SimpleQueue[tuple[T, Future[R]] | None] = queue.SimpleQueue()

    def lane(number: int) -> None:
        _here.turn, _here.is_over, _here.crew = turn, is_over, number
        while (task := tasks.get()) and not is_over.is_set():
            with turn:
                try:
                    task[1].set_result(work(task[0]))
                except BaseException as error:
                    task[1].set_exception(error)

    threads = [threading.Thread(target=lane, args=[k], daemon=True) for k in range(lanes)]
    pending, source = deque[Future[R]](), iter(items)
    _here.turn, _here.crew = turn, lanes
    with turn:
        try:
            for thread in threads:
                thread.start()
            for done in count():
                for item in islice(source, lanes * (1 if done < after else ahead) - len(pending)):
                    pending.append(Future())
                    tasks.put((item, pending[-1]))
                if not pending:
                    return
                with waiting():
                    _wait_for(pending[0])
                yield pending.popleft().result()
        finally:
            is_over.set()
            with waiting():
                for _ in threads:
                    tasks.put(None)
                for thread in threads:
                    thread.join()
            _here.turn, _here.crew = None, 0


def _wait_for(result: Future[R]) -> None:
    while not result.done():
        with contextlib.suppress(TimeoutError):
            result.exception(timeout=0.1)  # on Windows, Ctrl-C cannot end a longer wait
