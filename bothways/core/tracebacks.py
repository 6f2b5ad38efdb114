"""Exceptions and stacks as a solver's author wants them: without the driver's own frames."""

import os
import traceback
from collections.abc import Iterable
from pathlib import Path

from bothways.core.errors import Misshapen
from bothways.core.paths import PACKAGE, is_library

LONGEST = 4000  # characters of a traceback

_BACKENDS = str(PACKAGE / "backends")


def describe(error: BaseException) -> tuple[str, str | None]:
    """One line about an exception, and its traceback."""
    if isinstance(error, Misshapen) and not error.__cause__:
        return str(error), None
    if isinstance(error, Misshapen) and error.__cause__:
        line, trace = describe(error.__cause__)
        return f"{error}: {line}", trace
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = _theirs(told.stack)
    line = f"{type(error).__name__}: {error}".partition("\n")[0].removesuffix(": ")[:200]
    if isinstance(error, EOFError):
        line += " (a solver cannot use input(); put that under `if __name__ == '__main__':`)"
    if told.stack:
        line += f", at {Path(told.stack[-1].filename).name}, line {told.stack[-1].lineno}"
    return line, _end_of(told.format())


def whereabouts(stack: traceback.StackSummary) -> str:
    frames = _theirs(stack)
    if frames and frames[0].filename.startswith(_BACKENDS):
        # Where a backend had got to in its search says nothing about the model.
        frames = [frame for frame in frames if not is_library(frame.filename)]
    return _end_of(traceback.StackSummary.from_list(frames).format())


def is_driver(file: str) -> bool:
    ours = file.startswith(("<frozen", str(PACKAGE) + os.sep)) and is_library(file)
    return ours and not file.startswith(_BACKENDS)


def _end_of(lines: Iterable[str]) -> str:
    """Cut between lines where there is a choice, so that no path is left in half."""
    text = "".join(lines).rstrip()
    return text if len(text) <= LONGEST else text[-LONGEST:].split("\n", 1)[-1]


def _theirs(stack: Iterable[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    return [frame for frame in stack if not is_driver(frame.filename)]
