"""Every child process starts here, has its time and memory measured, and is never left behind."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from itertools import count
from typing import IO, Any

import psutil

from bothways.core.limits import LIMITS
from bothways.process import guard

GIGABYTE = 2**30
ENDS_WITH_DRIVER = sys.platform == "linux"  # a worker asks the kernel for that, in serve.py

_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
}


class Child:
    """A process on three pipes, together with whatever it starts in turn."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str], memory: float) -> None:
        self.memory, self.killed = memory, False
        self._mark, self._examined = env[guard.MARK], set(psutil.pids())
        self.process = _start_apart(command, subprocess.PIPE, env=env)
        self._family = set[psutil.Process]()
        with contextlib.suppress(psutil.NoSuchProcess):  # on Windows, a quick one is already gone
            self._family.add(psutil.Process(self.process.pid))
        self._cpu, self._cpu_by_member = 0.0, dict[psutil.Process, float]()
        self._tail = b""
        self._listener = threading.Thread(
            target=self._overhear, args=[self.process.stderr], daemon=True
        )
        self._listener.start()

    def ends_within(self, seconds: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode is not None

    def new_cpu_seconds(self) -> float:
        """The CPU time that it and its known descendants have used since the last call."""
        # Each total can miss something: `with_reaped` a process that ended as an orphan, and the
        # other one a process that came and went between two looks. Neither counts any twice.
        before, with_reaped = self._cpu, 0.0
        for member in sorted(self._family, key=lambda each: each.pid):
            with contextlib.suppress(psutil.Error, OSError):
                self._cpu_by_member[member], reaped = LIMITS.clock.cpu_of(member)
                with_reaped += self._cpu_by_member[member] + reaped
        self._cpu = max(before, with_reaped, sum(self._cpu_by_member.values()))
        return self._cpu - before

    def is_over_memory(self) -> bool:
        total = 0
        for member in self.look_for_members():
            with contextlib.suppress(psutil.Error, OSError):
                total += member.memory_info().rss
        return total > self.memory * GIGABYTE

    def kill(self) -> None:
        if self.killed:
            return
        self.killed, ended = True, set[psutil.Process]()
        self.look_for_members()  # while their parents can still vouch for them
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        while members := self.look_for_members() - ended:
            ended |= members
            for member in members:
                with contextlib.suppress(psutil.Error, OSError):
                    member.kill()
        self.process.kill()
        self.process.wait()

    def ending(self) -> str:
        """How the process ended, in words."""
        status = self.process.returncode
        with contextlib.suppress(ValueError):
            if status < 0:
                return f"was ended by {signal.Signals(-status).name}"
        if status in _WINDOWS_CRASHES:
            return f"was ended by {_WINDOWS_CRASHES[status]}"
        return f"exited with status {status}"

    def last_words(self) -> str:
        """The end of its stderr, once it has been killed."""
        self._listener.join(LIMITS.exit)
        return as_text(self._tail)

    def look_for_members(self) -> set[psutil.Process]:
        """Its family. A new process is examined once. One that is detached still has the mark."""
        pids = set(psutil.pids())
        for pid in sorted(pids - self._examined):
            with contextlib.suppress(psutil.Error, OSError):
                new = psutil.Process(pid)
                if new.parent() in self._family or new.environ().get(guard.MARK) == self._mark:
                    self._family.add(new)
        self._examined = pids
        self._family = {member for member in self._family if member.pid in pids}
        return self._family

    def _overhear(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 65536):
                self._tail = (self._tail + chunk)[-10_000:]


class Supervisor:
    def __init__(self, memory: float) -> None:
        self._memory, self._token, self._serial = memory, os.urandom(16).hex(), count()
        self._children: list[Child] = []
        self._guard: subprocess.Popen[bytes] | None = None

    def start(self, command: Sequence[str], env: Mapping[str, str], theirs: bool) -> Child:
        """A user's code may start processes of its own, so it gets a guard even on Linux."""
        if (theirs or not ENDS_WITH_DRIVER) and not self._guard:
            script = [sys.executable, "-P", guard.__file__, self._token]
            self._guard = _start_apart(script, subprocess.DEVNULL)
        mark = {guard.MARK: f"{self._token}-{next(self._serial)}"}
        child = Child(command, {**env, **mark}, self._memory)
        self._children = [*(each for each in self._children if not each.killed), child]
        return child

    def close(self) -> None:
        for child in self._children:
            child.kill()
        if self._guard:
            with self._guard:
                guard.end(self._token)
                self._guard.kill()


def as_text(output: bytes | bytearray) -> str:
    """What a child printed, with the same line ends on every system."""
    return output.decode(errors="replace").replace("\r\n", "\n")


def _start_apart(command: Sequence[str], output: int, **options: Any) -> subprocess.Popen[bytes]:
    """In a group of its own, which Ctrl-C does not reach."""
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    options |= {"stdin": subprocess.PIPE, "stdout": output, "stderr": output}
    return subprocess.Popen(command, start_new_session=True, **options)
