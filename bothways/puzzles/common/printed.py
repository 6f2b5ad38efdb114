"""Find lists and grids in what a program prints, among its prompts, labels and frames."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bothways.core.plain import Instance
from bothways.formats.values import Square

Row = tuple[Any, ...]
Cells = Callable[[str], Sequence[Any]]  # those in a piece of a line that has no words

LARGEST_DEMO = 30  # of the boards that a program may have built in

_BREAK = re.compile(r"""[\n\])}:?=>]|(?<=[^'"\s,]{2})['"], ?['"]""")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}[A-Za-z]|\ufe0f")
_FRAME = re.compile(r"""[\s|\[({,;'"\u2500-\u257f]""")
_RULE = re.compile(r"[-+_*#~|\u2500-\u257f]{3,}")
_LETTERS = re.compile(r"[^\W\d_]+")
_PAIR = re.compile(r"[(\[] *(\d{1,3}) *, *(\d{1,3}) *[)\]]")


def characters(piece: str) -> str:
    """One cell for each character. Between two bars, a space is an empty cell."""
    return _FRAME.sub("", re.sub(r"([|│]) +(?=[|│])", r"\1.", piece))


def integers(piece: str) -> list[int]:
    """Those at its end. Anything else, such as the `1.` that numbers a line, comes before them."""
    found = []
    for word in reversed(_FRAME.sub(" ", piece).split()):
        if not re.fullmatch(r"-?\d{1,9}", word):
            break
        found.append(int(word))
    return found[::-1]


def lists(text: str, length: int) -> list[Row]:
    """Each run of exactly so many numbers."""
    return [row for block in _blocks(text, length, integers) for row in block]


def grids(text: str, n: int, cells: Cells, marks: str = "") -> list[tuple[Row, ...]]:
    """Each n rows of n cells, and each n * n in one row. `marks` are letters that are cells."""
    found = []
    for block in _blocks(text, n, cells, marks, n * n):
        found += [tuple(block[at : at + n]) for at in range(len(block) % n, len(block), n)]
    return found


def squares(text: str, many: int, first: int) -> list[tuple[Square, ...]]:
    """Each line's pairs such as (0, 1), if it has so many, with `first` made 0."""
    found = []
    for line in text.split("\n"):
        pairs = [(int(row) - first, int(col) - first) for row, col in _PAIR.findall(line)]
        if len(pairs) % many == 0:
            found += [tuple(pairs[at : at + many]) for at in range(0, len(pairs), many)]
    return found


def any_size(text: str) -> list[Instance]:
    """For a puzzle whose instance is a number, which any solution gives away."""
    return [{"n": n} for n in range(LARGEST_DEMO, 2, -1)]


def _blocks(
    text: str, width: int, cells: Cells, marks: str = "", whole: int = 0
) -> Iterator[list[Row]]:
    """Rows that follow one another, with nothing but blank lines and rules between them."""
    block: list[Row] = []
    for piece in _BREAK.split(_COLOUR.sub("", text)):
        words = [word for word in _LETTERS.finditer(piece) if word[0].strip(marks)]
        bare = piece.replace(" ", "")
        if not words and (not _FRAME.sub("", bare) or _is_rule(piece, bare, width)):
            continue
        # No line ends after a prompt, so the first row may follow one.
        row = tuple(cells(piece[words[-1].end() :])[-width:] if words else cells(piece))
        if words or len(row) not in (width, whole):
            yield block
            block = []
        if len(row) in (width, whole):
            block += [row[at : at + width] for at in range(0, len(row), width)]
    yield block


def _is_rule(piece: str, bare: str, width: int) -> bool:
    """A line of dashes is an empty row instead, if it is spaced out and has one for each cell."""
    is_row = len(characters(piece)) == width and " " in piece.strip() and "+" not in piece
    return bool(_RULE.fullmatch(bare)) and not is_row
