"""A worker, as the driver sees it: a Python process that takes one job after another."""

import contextlib
import os
import pickle
import queue
import re
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import IO, Any, get_type_hints

from bothways.core.errors import BadInput, Unloadable
from bothways.core.limits import LIMITS
from bothways.core.paths import PACKAGE
from bothways.core.runs import StopReason, Unfinished
from bothways.core.tracebacks import is_driver
from bothways.process import threads
from bothways.process.messages import (
    Ending,
    Message,
    Refused,
    Stopped,
    Timing,
    Whereabouts,
    decoded,
)
from bothways.process.meter import Meter
from bothways.process.serve import GO, STOP, WHERE
from bothways.process.supervisor import Supervisor
from bothways.process.wire import Malformed, built, next_frame
from bothways.text.phrases import duration

Listener = Callable[[Message | None], None]  # None when nothing has come for a moment

LARGEST_MESSAGE = 64 * 2**20  # bytes
LARGEST_MODEL = 2**30  # the same, from a job that sends a whole model or a recording
MOST_PHASES = 100  # of one job. Each gets a reply, and unread replies must not fill the pipe

# A fresh interpreter and not multiprocessing, which would run the user's main script again.
# -P keeps the script's folder off the path, where our modules could shadow the user's.
_COMMAND = [sys.executable, "-P", str(PACKAGE / "process" / "start.py")]
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONOPTIMIZE": ""}


class Worker:
    def __init__(
        self,
        supervisor: Supervisor,
        theirs: bool,
        arguments: Sequence[str] = (),
        environment: Mapping[str, str] = os.environ,
    ) -> None:
        self.used = 0.0  # seconds of the current job that count against its limit
        self.loaded: dict[object, float] = {}  # what it has imported ahead, and the seconds for it
        self.is_parallel = False  # the current job searches on threads that we gave it
        self._busy = self._strict = False
        self._starter = threading.current_thread()  # Linux ends a worker along with this thread
        self._child = supervisor.start(
            [*_COMMAND, *arguments], {**environment, **_ENVIRONMENT}, theirs
        )
        self._returns: Any = None  # the type of the current job's result
        self._most_bytes = LARGEST_MESSAGE
        self._frames: queue.Queue[bytes | Exception] = queue.Queue(maxsize=4)
        replies = self._child.process.stdout
        threading.Thread(target=self._receive, args=[replies], daemon=True).start()

    @property
    def alive(self) -> bool:
        """One whose job was begun and then abandoned, by Ctrl-C, is of no more use."""
        is_lost = self._busy or self._child.killed or not self._starter.is_alive()
        return not is_lost and self._child.process.poll() is None

    def call(
        self,
        job: Callable[..., Any],
        *arguments: Any,
        limit: float,
        setup_limit: float = LIMITS.startup,
        listen: Listener = lambda message: None,
        stoppable: bool = False,
        strict: bool = False,
        most_bytes: int = LARGEST_MESSAGE,
    ) -> Any:
        """Run a job there and return its result. `listen` gets its messages.

        A job that is too slow costs its worker, unless it is `stoppable`: it leaves nothing behind.
        The limits of a user's solver are `strict`, as `Meter` explains.
        """
        self.begin(job, *arguments, strict=strict, most_bytes=most_bytes)
        return self.finish(limit, setup_limit, listen, stoppable)

    def begin(
        self,
        job: Callable[..., Any],
        *arguments: Any,
        strict: bool = False,
        most_bytes: int = LARGEST_MESSAGE,
    ) -> None:
        request, self._busy = pickle.dumps((job, arguments, strict)), True
        if strict:  # what it did between jobs is no part of this one
            self._child.look_for_members()
            self._child.new_cpu_seconds()
        self._strict, self.is_parallel = strict, False
        self._returns, self._most_bytes = _return_type(job), most_bytes
        self._send(request)

    def finish(
        self,
        limit: float,
        setup_limit: float = LIMITS.startup,
        listen: Listener = lambda message: None,
        stoppable: bool = False,
    ) -> Any:
        try:
            last = self._await(limit, setup_limit, listen, stoppable)
            if not isinstance(last, Stopped | Refused):
                return built(self._returns, last.value)
        except Malformed as why:
            self.kill()
            raise Unfinished(
                StopReason.UNREADABLE, f"cannot read what its process sent: {why}"
            ) from None
        except EOFError:
            raise self._obituary() from None
        except BaseException as why:
            is_slow = isinstance(why, Unfinished) and why.stop_reason in (
                StopReason.TIME,
                StopReason.HOPELESS,
            )
            if not (stoppable and is_slow and self._stops()):
                self.kill()
            raise
        finally:
            self._busy = False
        if isinstance(last, Refused):
            raise (Unloadable if last.unloadable else BadInput)(last.reason, last.details)
        raise Unfinished(last.stop_reason, last.reason, last.traceback)

    def kill(self) -> None:
        self._child.kill()
        assert self._child.process.stdin
        with contextlib.suppress(OSError):
            self._child.process.stdin.close()

    def _send(self, request: object) -> None:
        requests = self._child.process.stdin
        assert requests
        with contextlib.suppress(OSError):  # if it is dead, the reader will say so
            pickle.dump(request, requests)
            requests.flush()

    def _next(self, seconds: float = LIMITS.tick) -> Message | None:
        try:
            with threads.waiting():
                frame = self._frames.get(timeout=seconds)
        except queue.Empty:
            return None
        if isinstance(frame, Exception):
            raise frame
        return decoded(frame)

    def _whereabouts(self) -> str | None:
        """The traceback of the running job, if the worker can still answer."""
        self._send(WHERE)
        deadline = threads.clock() + LIMITS.reply
        with contextlib.suppress(EOFError, Malformed):
            while threads.clock() < deadline:
                if isinstance(answer := self._next(), Whereabouts) and answer.traceback:
                    return f"It was here (most recent call last):\n{answer.traceback}"
        return None

    def _stops(self) -> bool:
        deadline = threads.clock() + LIMITS.reply
        with contextlib.suppress(EOFError, Malformed):
            while threads.clock() < deadline:
                self._send(STOP)
                if isinstance(self._next(), Ending):
                    return True
        return False

    def _await(self, limit: float, setup_limit: float, listen: Listener, stoppable: bool) -> Ending:
        meter, phases = Meter(self._child, limit, setup_limit, self._strict), 0
        self.used, inspected = 0.0, threads.clock()
        while True:
            message = self._next(min(LIMITS.tick, max(limit - self.used, 0.001)))
            in_passing = not isinstance(message, Timing | Ending | None)
            meter.read(has_spoken=message is not None, in_passing=in_passing)
            if not isinstance(message, Ending):
                with meter.checking():
                    listen(message)
            meter.is_parallel = self.is_parallel
            remark, self.used = meter.overrun(), meter.used
            # A strict limit holds even at the end, so that it does not matter when we last looked.
            if isinstance(message, Ending) and (remark is None or not self._strict):
                return message
            if remark is not None:
                where = None if stoppable or isinstance(message, Ending) else self._whereabouts()
                if meter.is_setting_up:
                    reason = f"was still loading after {duration(setup_limit)}{remark}"
                    raise Unfinished(StopReason.LOADING, reason, where)
                raise Unfinished(StopReason.TIME, f"time limit of {limit:g} s{remark}", where)
            if isinstance(message, Timing):
                meter.is_setting_up, phases = not message.counts, phases + 1
                if self._strict and phases <= MOST_PHASES:
                    self._send(GO)
            if threads.clock() - inspected >= LIMITS.tick:
                inspected = threads.clock()
                if self._child.is_over_memory():
                    reason = f"memory limit of {self._child.memory:g} GB"
                    raise Unfinished(StopReason.MEMORY, reason)

    def _obituary(self) -> Unfinished:
        def is_noise(line: str) -> bool:
            frame = re.match(r'  File "(.*)", line', line)
            return is_driver(frame[1]) if frame else line.startswith("Extension modules:")

        self._child.ends_within(LIMITS.exit)
        self.kill()
        lines = [line for line in self._child.last_words().splitlines() if not is_noise(line)]
        words = "\n".join(lines)[-1500:].strip()
        return Unfinished(StopReason.CRASH, f"its process {self._child.ending()}", words or None)

    def _receive(self, pipe: IO[bytes]) -> None:
        frame: bytes | Exception = b""
        with pipe:
            while isinstance(frame, bytes) and not self._child.killed:
                try:
                    frame = next_frame(pipe, lambda: self._most_bytes)
                except (EOFError, Malformed) as end:
                    frame = end
                while not self._child.killed:
                    with contextlib.suppress(queue.Full):
                        self._frames.put(frame, timeout=LIMITS.tick)
                        break


@cache
def _return_type(job: Callable[..., Any]) -> Any:
    return get_type_hints(job)["return"]
