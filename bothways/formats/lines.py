"""A text file as numbered lines, however it was saved. The file is streamed, never held whole."""

import io
import json
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, Generic, TypeVar

from bothways.core.errors import BadInput

T = TypeVar("T")

LONGEST_LINE = 1_000_000

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_FULL_WIDTH = {0xFF01 + k: 0x21 + k for k in range(94)}
_PLAIN = _INVISIBLE | _FULL_WIDTH | {0x2026: "...", 0xA0: " ", 0x202F: " ", 0x3000: " "}
# A byte that is not UTF-8 arrives as a surrogate, and is nearly always from Windows.
_PLAIN |= {0xDC00 + k: bytes([k]).decode("cp1252", "replace").translate(_PLAIN) for k in range(256)}


class Ahead(Generic[T]):
    """An iterator that can be looked into."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = iter(items)
        self._seen: deque[T] = deque()

    def __iter__(self) -> Iterator[T]:
        return self

    def __next__(self) -> T:
        return self._seen.popleft() if self._seen else next(self._items)

    def peek(self, distance: int = 0) -> T | None:
        while len(self._seen) <= distance:
            if (item := next(self._items, None)) is None:
                return None
            self._seen.append(item)
        return self._seen[distance]


class Lines(Ahead[tuple[int, str]]):
    """Each line's number and its text, without trailing spaces. Tabs may be empty cells."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        super().__init__(self._read(stream))
        self.name = name
        self.last = 1  # the number of the last line read so far

    def place(self, number: int) -> str:
        return f"{self.name}, line {number}"

    def error(self, number: int, problem: object) -> BadInput:
        return BadInput(f"{self.place(number)}: {problem}")

    def _read(self, stream: BinaryIO) -> Iterator[tuple[int, str]]:
        buffered = io.BufferedReader(stream)  # type: ignore[type-var]
        head = buffered.peek(4)[:4]
        if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise self.error(1, "this is a workbook or an archive; save it as CSV or plain text")
        encoding = json.detect_encoding(head)  # any text's, by its mark or its zero bytes
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        text = io.TextIOWrapper(buffered, encoding, errors)
        for self.last, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise self.error(self.last, f"this line is over {LONGEST_LINE:,} characters long")
            if "\0" in line:
                raise self.error(self.last, "this is binary data, not text")
            yield self.last, line.translate(_PLAIN).rstrip("\n ")


@contextmanager
def opened(path: str) -> Iterator[Lines]:
    """A file, or standard input for `-`."""
    if path == "-":
        yield Lines("standard input", sys.stdin.buffer if sys.stdin else io.BytesIO())
        return
    try:
        stream = open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    with stream:
        yield Lines(path, stream)


def from_text(text: str, name: str = "input") -> Lines:
    return Lines(name, io.BytesIO(text.encode()))


def cells(line: str) -> list[str] | None:
    """The cells of a line that a spreadsheet saved, or None if it has no separators."""
    separator = next((mark for mark in "\t;," if mark in line), None)
    if separator is None:
        return None
    found = [re.sub(r"^([0-9]+)[.,]0+$", r"\1", unquoted(cell)) for cell in line.split(separator)]
    while found and not found[-1]:
        found.pop()
    return found


def without_exponents(text: str) -> str:
    """NumPy saves 1 as 1.000000000000000000e+00."""
    if "+0" not in text:
        return text
    return re.sub(r"\b\d(\.\d+)?[eE]\+0[01]\b", lambda found: f"{float(found[0]):g}", text)


def unquoted(cell: str) -> str:
    cell = cell.strip()
    quoted = re.fullmatch(r"""=?"(.*)"|'(.*?)'?""", cell)
    return (quoted[1] or quoted[2] or "").strip() if quoted else cell
