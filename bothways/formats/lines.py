"""A text file as numbered lines, however it was saved. The file is streamed, never held whole."""

import io
import sys
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, Generic, TextIO, TypeVar

from bothways.core.errors import BadInput

T = TypeVar("T")

LONGEST_LINE = 1_000_000
MOST_SKIPPED = 1000  # lines of a refused instance that a reader passes over to find the next

_SAMPLE = 1 << 20  # the bytes from which the encoding is told
_ENCODINGS = "utf-8 utf-8-sig cp1252 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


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

    def head(self, count: int) -> list[T]:
        """The next items, up to `count` of them, which are still to be read afterwards."""
        self.peek(count - 1)
        return list(islice(self._seen, count))


class Lines(Ahead[tuple[int, str]]):
    """Each line's number and its text, without trailing spaces. Tabs may be empty cells."""

    def __init__(self, name: str, stream: BinaryIO | io.StringIO) -> None:
        super().__init__(self._read(stream))
        self.name = name
        self.last = 1  # the number of the last line read so far

    def place(self, number: int) -> str:
        return f"{self.name}, line {number}"

    def error(self, number: int, problem: object) -> BadInput:
        return BadInput(f"{self.place(number)}: {problem}")

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Put this line's place before the message of any bad input that is raised within."""
        try:
            yield
        except BadInput as problem:
            raise self.error(number, problem) from None

    def _read(self, stream: BinaryIO | io.StringIO) -> Iterator[tuple[int, str]]:
        with self.at(1):
            text = stream if isinstance(stream, io.StringIO) else _decoded(stream)
        for self.last, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise self.error(self.last, f"this line is over {LONGEST_LINE:,} characters long")
            if "\0" in line:
                raise self.error(self.last, "this is binary data, not text")
            plain = unicodedata.normalize("NFKC", line.translate(_INVISIBLE))
            yield self.last, plain.rstrip("\n ")


def _decoded(stream: BinaryIO) -> TextIO:
    """The stream as text. A byte that does not fit its encoding is spelt out, so none is lost."""
    import chardet

    buffered = io.BufferedReader(stream, _SAMPLE)  # type: ignore[type-var]
    head = buffered.peek()
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("this is a workbook or an archive; save it as CSV or plain text")
    found = chardet.detect(head, max_bytes=_SAMPLE, include_encodings=_ENCODINGS.split())
    return io.TextIOWrapper(buffered, found["encoding"] or "utf-8", "backslashreplace")


@contextmanager
def opened(path: str) -> Iterator[Lines]:
    """The lines of a file, or of standard input for `-`."""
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
    return Lines(name, io.StringIO(text, newline=None))
