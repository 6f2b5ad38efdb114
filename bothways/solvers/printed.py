"""Catch what a function or a program prints, and read that as its solutions."""

import contextlib
import functools
import os
import re
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bothways.core.errors import Misshapen, brief
from bothways.core.plain import Solution
from bothways.core.runs import StopReason
from bothways.core.sources import Function
from bothways.process.supervisor import as_text

MOST_BYTES = 50_000_000

_SAYS_NONE = re.compile(
    r"\bno (?:\w+ )?(?:solution|tour|answer)|(?:not|n't) (?:exist|possible|solvable|be solved)"
    r"|\b(?:impossible|unsolvable)\b|\A\s*(?:-1|none|false|no|\[\])\s*\Z",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"(?<![\w.#])(\d{1,18}) (?:distinct |total |possible )?solutions\b"
    r"|\b(?:solutions(?: found)?|total) ?[:=] *(\d{1,18}) *$",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Printout:
    text: str
    mishap: str | None = None  # how a program ended, if that was not the usual way

    @property
    def summary(self) -> str:
        words = " ".join(self.text[:1000].split())
        said = f"it printed {brief(words, 100) if words else 'nothing'}"
        return f"{said}, and {self.mishap}" if self.mishap else said

    def answer(self, found: list[Solution], shape: str, is_whole: bool) -> list[Solution]:
        """What was found in it, unless its own words suggest that we have misread it.

        `is_whole` says that every solution is wanted.
        """
        counts = {int(a or b) for a, b in _COUNT.findall(self.text)}
        says_none = _SAYS_NONE.search(self.text)
        if found and says_none:
            raise Misshapen(f"it printed what looks like a solution, and also {says_none[0]!r}")
        if found and is_whole and counts and len(found) not in counts:
            raise Misshapen(f"it speaks of {max(counts)} solutions, and we can read {len(found)}")
        if found or says_none or counts == {0} or not (self.text.strip() or self.mishap):
            return found
        reason = StopReason.UNREADABLE if self.mishap else StopReason.NOTHING_READ
        raise Misshapen(f'{self.summary}; expected "no solution", or {shape}', reason)


def printing(function: Function, is_program: bool) -> Function:
    """The same function, but its result is a Printout."""

    @functools.wraps(function)
    def call(**arguments: Any) -> Printout:
        caught = bytearray()
        try:
            with _standard_output(caught):
                result = function(**arguments)
        finally:  # a flood breaks the pipe, and whatever follows from that is not its fault
            if len(caught) > MOST_BYTES:
                raise Misshapen(f"it printed more than {MOST_BYTES // 10**6} MB")
        return Printout(as_text(caught), result if is_program else None)

    return call


@contextlib.contextmanager
def _standard_output(caught: bytearray) -> Iterator[None]:
    """Through a pipe, so that child processes are heard too, and a flood fills no disk."""
    (source, sink), before = os.pipe(), os.dup(1)

    def listen() -> None:
        while len(caught) <= MOST_BYTES and (chunk := os.read(source, 65536)):
            caught.extend(chunk)
        os.close(source)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    os.dup2(sink, 1)
    os.close(sink)
    try:
        with (
            open(1, "w", encoding="utf-8", errors="replace", closefd=False) as stream,
            contextlib.redirect_stdout(stream),
        ):
            yield
            if not sys.stdout.closed:  # it may have put a stream of its own there
                sys.stdout.flush()
    finally:
        os.dup2(before, 1)
        os.close(before)
    listener.join()
