"""The workers of a user's program, which stay warm from one solve to the next until it ends."""

import atexit
import contextlib
import os
import queue
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from functools import cache

from bothways.process.supervisor import Supervisor
from bothways.process.worker import Worker

MEMORY = 10  # gigabytes for each, which is also CP-SAT's own default


class _Workers:
    def __init__(self) -> None:
        self.supervisor = Supervisor(MEMORY)
        self.idle: list[Worker] = []
        self._requests: queue.SimpleQueue[Future[Worker]] = queue.SimpleQueue()
        threading.Thread(target=self._start_on_request, daemon=True).start()

    def take(self) -> Worker:
        with contextlib.suppress(IndexError):
            while True:
                if (worker := self.idle.pop()).alive:
                    return worker
                worker.kill()
        self._requests.put(request := Future[Worker]())
        return request.result()

    def _start_on_request(self) -> None:
        """A worker ends with the thread that started it, and the program's threads come and go."""
        while True:
            request = self._requests.get()
            try:
                request.set_result(Worker(self.supervisor, theirs=True))
            except Exception as error:
                request.set_exception(error)


@cache
def _workers_of(process: int) -> _Workers:
    """A forked process must neither use nor end the workers of its parent."""
    workers = _Workers()
    atexit.register(lambda: workers.supervisor.close() if os.getpid() == process else None)
    return workers


@contextlib.contextmanager
def borrowed() -> Iterator[Worker]:
    """A worker that no other solve is using, be it in another thread or around a callback."""
    workers = _workers_of(os.getpid())
    worker = workers.take()
    try:
        yield worker
    finally:
        if worker.alive:
            workers.idle.append(worker)
        else:
            worker.kill()
