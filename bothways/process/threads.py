"""Work on several instances at once, each in a thread with workers of its own.

The threads share one lock, and each runs until it has to wait for a child process. So the searches
run in parallel, and no other code needs to know about threads.
"""

import contextlib
import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from itertools import count, islice
from typing import TypeVar

from bothways.core.limits import LIMITS

T = TypeVar("T")
R = TypeVar("R")


class _Here(threading.local):
    lock: "threading.Lock | None" = None  # held by whichever thread is running
    is_over: threading.Event | None = None  # set once nobody wants this thread's result
    number = 0  # which set of workers is its own
    held_up = 0.0  # seconds that it has waited for the lock


_here = _Here()


def is_inside() -> bool:
    return _here.is_over is not None


def number() -> int:
    """Which set of workers is this thread's. Thread 0 borrows the caller's, for they are warm."""
    return _here.number


def clock() -> float:
    """The wall clock, less this thread's waits for the lock, for which no child is to blame."""
    return LIMITS.clock.now() - _here.held_up


@contextlib.contextmanager
def waiting() -> Iterator[None]:
    """Let the other threads run meanwhile."""
    if lock := _here.lock:
        lock.release()
    try:
        yield
    finally:
        if lock:
            _take(lock)
        if _here.is_over and _here.is_over.is_set():  # also after a wait that timed out
            raise KeyboardInterrupt


def _take(lock: threading.Lock) -> None:
    """Even if Ctrl-C comes while we wait, for the code that handles it must have the lock too."""
    start = LIMITS.clock.now()
    try:
        lock.acquire()
    except KeyboardInterrupt:
        lock.acquire()
        raise
    _here.held_up += LIMITS.clock.now() - start


def spread(
    work: Callable[[T], R], items: Iterable[T], threads: int, ahead: int = 1, after: int = 0
) -> Generator[R, None, None]:
    """The results in order. Close it when done.

    There is one item in hand for each thread, and `ahead` items once `after` results are out.
    """
    if threads == 1:
        yield from map(work, items)
        return
    lock, is_over = threading.Lock(), threading.Event()
    tasks: queue.SimpleQueue[tuple[T, Future[R]] | None] = queue.SimpleQueue()

    def serve(number: int) -> None:
        _here.lock, _here.is_over, _here.number = lock, is_over, number
        while (task := tasks.get()) and not is_over.is_set():
            with lock:
                try:
                    task[1].set_result(work(task[0]))
                except BaseException as error:
                    task[1].set_exception(error)

    started = [threading.Thread(target=serve, args=[k], daemon=True) for k in range(threads)]
    pending, source = deque[Future[R]](), iter(items)
    _here.lock, _here.number = lock, threads
    with lock:
        try:
            for thread in started:
                thread.start()
            for done in count():
                for item in islice(source, threads * (1 if done < after else ahead) - len(pending)):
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
                for _ in started:
                    tasks.put(None)
                for thread in started:
                    thread.join()
            _here.lock, _here.number = None, 0


def _wait_for(result: Future[R]) -> None:
    while not result.done():
        with contextlib.suppress(TimeoutError):
            result.exception(timeout=LIMITS.tick)  # on Windows, Ctrl-C cannot end a longer wait
