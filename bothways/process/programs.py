"""Run a user's program once, within limits and never through a shell."""

import contextlib
import os
import shutil
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.runs import StopReason
from bothways.process import threads
from bothways.process.meter import Meter
from bothways.process.supervisor import Child, Supervisor, as_text
from bothways.text.shell import python, typed


@dataclass(frozen=True)
class Output:
    stdout: str
    stderr: str
    seconds: float  # of CPU time
    stop_reason: StopReason | None
    reason: str


def run_program(
    supervisor: Supervisor, command: Sequence[str], text: str, seconds: float, most: int
) -> Output:
    """Feed it the text, and read at most `most` bytes of its answer."""
    try:
        child = supervisor.start(executable(command), os.environ, theirs=True)
    except OSError as error:
        raise cannot_run(command, error) from None
    out, stop_reason, reason = bytearray(), None, ""
    meter = Meter(child, seconds, seconds, strict=True)
    meter.is_setting_up = False
    reader = threading.Thread(target=_read, args=(child.process.stdout, out, most), daemon=True)
    try:
        threading.Thread(target=_feed, args=(child.process.stdin, text), daemon=True).start()
        reader.start()
        while not stop_reason and len(out) <= most and child.process.returncode is None:
            with threads.waiting():
                reader.join(LIMITS.tick)
            meter.read()  # before it is reaped, which takes its CPU time away
            if (remark := meter.overrun()) is not None:
                stop_reason = StopReason.TIME
                reason = f"it was still running after {seconds:g} s{remark}"
            elif not _has_ended(child, reader) and child.is_over_memory():
                stop_reason = StopReason.MEMORY
                reason = f"it went over the memory limit of {child.memory:g} GB"
    finally:
        child.kill()
    reader.join(LIMITS.exit)
    if len(out) > most:
        stop_reason, reason = StopReason.REFUTED, f"its output was cut off after {most:,} bytes"
    elif child.process.returncode and not stop_reason:
        stop_reason, reason = StopReason.CRASH, f"it {child.ending()}"
    return Output(as_text(out), child.last_words()[-4000:], meter.used, stop_reason, reason)


def executable(command: Sequence[str]) -> list[str]:
    # Windows looks beside the interpreter before the PATH, and would miss an environment's Python.
    found = shutil.which(command[0]) if os.name == "nt" else None
    return [found or command[0], *command[1:]]


def cannot_run(command: Sequence[str], error: OSError) -> BadInput:
    reason = os.strerror(error.errno or 0)  # Windows' own words have a %1 in them
    return BadInput(f"cannot run {command[0]}: {reason}{_advice(command)}")


def _has_ended(child: Child, reader: threading.Thread) -> bool:
    with threads.waiting():
        return child.ends_within(0 if reader.is_alive() else LIMITS.tick)


def _advice(command: Sequence[str]) -> str:
    if not os.path.isfile(command[0]):
        return "; give the program and its arguments as separate words" if " " in command[0] else ""
    return f"; after --, write {typed([python(), *command])}" if command[0].endswith(".py") else ""


def _feed(pipe: IO[bytes], text: str) -> None:
    with contextlib.suppress(OSError), pipe:
        pipe.write(text.encode())


def _read(pipe: IO[bytes], into: bytearray, most: int) -> None:
    with pipe:
        while len(into) <= most and (chunk := os.read(pipe.fileno(), 65536)):
            into += chunk
