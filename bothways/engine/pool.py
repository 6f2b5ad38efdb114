"""The workers of one command, which are started on demand and reused."""

import contextlib
import tempfile

from bothways.core.errors import BadInput
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason, Unfinished
from bothways.core.sources import Source
from bothways.model.jobs import protect
from bothways.process import threads
from bothways.process.supervisor import Supervisor
from bothways.process.worker import Worker


class Pool:
    """One worker for each family of solvers, in each thread. A user's function has its own."""

    def __init__(self, memory: float) -> None:
        self.supervisor = Supervisor(memory)
        self.read_only: set[object] = set()  # the families whose code may change no file
        self._workers: dict[object, Worker] = {}
        self._folders = contextlib.ExitStack()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers.values():
            worker.kill()
        self.supervisor.close()
        self._folders.close()

    def worker(self, source: Source) -> Worker:
        key = threads.number(), source.family
        if key not in self._workers or not self._workers[key].alive:
            self.retire(source)
            self._workers[key] = self.start(source)
            if source.family in self.read_only:
                self._protect(self._workers[key])
        return self._workers[key]

    def start(self, source: Source) -> Worker:
        return Worker(self.supervisor, not isinstance(source, Lesson))

    def _protect(self, worker: Worker) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="bothways-", ignore_cleanup_errors=True)
        try:
            worker.call(protect, self._folders.enter_context(scratch), limit=LIMITS.startup)
        except Unfinished as why:
            worker.kill()
            if why.stop_reason is StopReason.MEMORY:
                raise BadInput(f"bothways cannot start within its {why}; raise --memory") from None
            raise RuntimeError(f"cannot protect the files from a script: {why}") from None

    def retire(self, source: Source) -> None:
        if worker := self._workers.pop((threads.number(), source.family), None):
            worker.kill()
