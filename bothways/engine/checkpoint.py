"""The finished pieces of a long count, in a file that survives `kill -9` at any moment.

The file is JSON lines: a header that says what is being counted, then one line for each piece.
Lines are only ever appended, so the worst that a crash can leave is an unfinished last line.
"""

import json
import os
import re
import zlib
from collections.abc import Sequence
from typing import Any

from bothways.core.errors import BadInput, brief

FORMAT = "bothways checkpoint"
VERSION = 1
_LARGEST = 2**24  # bytes; a real one is far smaller


class Checkpoint:
    def __init__(self, path: str, count: dict[str, Any]) -> None:
        """`count` holds the puzzle, instance, unique, solver, splitting and pieces."""
        self._path = path
        self._header = {"format": FORMAT, "version": VERSION, **count}
        self.pieces: dict[int, int] = {}
        first_line = _line(self._header)
        try:
            content = self._content()
            if first_line.startswith(content):  # new, or cut off before it had anything in it
                self._append(first_line[len(content) :])
                return
            header, *entries = content.split(b"\n")
            self._verify(header)
            for number, entry in enumerate(entries[:-1], 2):
                self._restore(number, entry)
            if not entries:
                raise BadInput(f"{path}, line 1: this checkpoint is damaged")
            os.truncate(path, len(content) - len(entries[-1]))
        except OSError as error:
            raise BadInput(f"{path}: cannot keep a checkpoint here: {error.strerror}") from None

    def record(self, piece: int, count: int) -> None:
        try:
            self._append(_line({"piece": piece, "count": count, "crc": self._crc(piece, count)}))
        except OSError as error:
            raise BadInput(
                f"{self._path}: cannot add to the checkpoint: {error.strerror}"
            ) from None

    def _content(self) -> bytes:
        if not os.path.exists(self._path):
            return b""
        if not os.path.isfile(self._path) or os.path.getsize(self._path) > _LARGEST:
            raise self._foreign()
        with open(self._path, "rb") as file:
            return file.read()

    def _append(self, data: bytes) -> None:
        with open(self._path, "ab", buffering=0) as file:
            file.write(data)
            os.fsync(file.fileno())

    def _foreign(self) -> BadInput:
        return BadInput(f"{self._path} is not a checkpoint, and is left untouched; name a new file")

    def _verify(self, line: bytes) -> None:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            raise self._foreign() from None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise self._foreign()
        for key, ours in self._header.items():
            if header.get(key) != ours:
                raise BadInput(
                    f"{self._path} is the checkpoint of another count, and is left untouched: "
                    f"its {key!r} is {brief(header.get(key))}, and this one's is {brief(ours)}"
                )

    def _restore(self, number: int, line: bytes) -> None:
        try:
            entry = json.loads(line)
            piece, count = entry["piece"], entry["count"]
            sound = entry["crc"] == self._crc(piece, count) and piece in range(
                self._header["pieces"]
            )
        except (ValueError, KeyError, TypeError):
            sound = False
        if not sound or self.pieces.setdefault(piece, count) != count:
            raise BadInput(
                f"{self._path}, line {number}: this line is damaged; delete it to carry on"
            )

    def _crc(self, piece: int, count: int) -> int:
        """It covers the header, so a line from another checkpoint does not pass."""
        return zlib.crc32(json.dumps([self._header, piece, count], sort_keys=True).encode())


def begun_by(path: str, solvers: Sequence[str]) -> list[str]:
    """Those that may have written this file's header, which a crash may have cut short."""
    if not os.path.isfile(path):
        return []
    try:
        with open(path, "rb") as file:
            found = re.search(rb'"solver"\s*:\s*"([^"]*)', file.readline(_LARGEST))
    except OSError:  # `Checkpoint` will say what is wrong
        return []
    return [name for name in solvers if found and name.encode().startswith(found[1])]


def _line(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"
