"""The workers of one command, which are started on demand and reused."""

import contextlib
import tempfile
from collections.abc import Iterator
from contextvars import ContextVar

from bothways import backends
from bothways.core.errors import BadInput
from bothways.core.lessons import Lesson
from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason, Unfinished
from bothways.core.sources import Source
from bothways.engine.frozen import Frozen
from bothways.model.jobs import protect
from bothways.process import threads
from bothways.process.supervisor import Supervisor
from bothways.process.worker import Worker

_lender: ContextVar["Pool | None"] = ContextVar("lender", default=None)


class Pool:
    """One worker for each family of solvers, in each thread. A user's function has its own."""

    def __init__(self, memory: float, lender: "Pool | None" = None) -> None:
        """Our own solvers run on the workers of `lender`, if there is one, for those are warm."""
        self._lender = lender or _lender.get()
        self.supervisor = Supervisor(memory)
        self.read_only: set[object] = set()  # the families whose code may change no file
        self.protected: set[object] = set()  # likewise, but they build no model for us to capture
        self._workers: dict[object, Worker] = {}
        self._folders = contextlib.ExitStack()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers.values():
            worker.kill()
        self.supervisor.close()
        self._folders.close()

    @contextlib.contextmanager
    def lending(self) -> Iterator[None]:
        """Be the lender of every pool that is made within, so that commands share their imports."""
        token = _lender.set(self)
        try:
            yield
        finally:
            _lender.reset(token)

    def worker(self, source: Source) -> Worker:
        if self._lender and isinstance(source, Lesson | Frozen):
            return self._lender.worker(source)
        return self._worker(source, "")

    def worker_on(self, source: Source, backend: str) -> Worker:
        """For a run on this backend, which has a worker of its own if a user's code is in it."""
        is_plugged = backends.capabilities(backend).plugins
        return self._worker(source, backend) if is_plugged else self.worker(source)

    def _worker(self, source: Source, plugged: str) -> Worker:
        key = threads.number(), source.family, plugged
        if key not in self._workers or not self._workers[key].alive:
            self.retire(source, plugged)
            self._workers[key] = Worker(self.supervisor, True) if plugged else self.start(source)
            if source.family in self.read_only | self.protected:
                self._protect(self._workers[key], source.family in self.read_only)
        return self._workers[key]

    def start(self, source: Source) -> Worker:
        return Worker(self.supervisor, not isinstance(source, Lesson))

    def _protect(self, worker: Worker, is_model: bool) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="bothways-", ignore_cleanup_errors=True)
        try:
            folder = self._folders.enter_context(scratch)
            worker.call(protect, folder, is_model, limit=LIMITS.startup)
        except Unfinished as why:
            worker.kill()
            if why.stop_reason is StopReason.MEMORY:
                raise BadInput(f"bothways cannot start within its {why}; raise --memory") from None
            raise RuntimeError(f"cannot protect the files from a script: {why}") from None

    def retire(self, source: Source, backend: str = "") -> None:
        plugged = backend if backends.capabilities(backend).plugins else ""
        if worker := self._workers.pop((threads.number(), source.family, plugged), None):
            worker.kill()
