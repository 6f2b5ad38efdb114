"""What one line of a board file is: a row of squares, a size, a title, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from bothways.formats.cells import cells, separator_of, trimmed
from bothways.formats.lines import Lines

_SIZE = re.compile(r"(?:(?:n|size)\s*[=:]?\s*)?(\d{1,9})(?:\s*[x× ]\s*(\d{1,9}))?", re.IGNORECASE)
_COMMENT = ("#", "//", "%", ";", "--")


@dataclass(frozen=True)
class BoardLine:
    """A line that is not empty. `10` can be read both as a row and as a size."""

    number: int
    gap: int  # the empty lines just above it
    squares: str = ""
    problem: str = ""  # why these squares are not a proper row
    size: tuple[int, int] | None = None
    title: str = ""
    margin: int = 0  # empty cells on its left
    indent: int = 0  # spaces on its left
    holes: tuple[int, ...] = ()  # the squares that have room for one more on their left

    @property
    def is_comment(self) -> bool:
        return self.title.startswith(_COMMENT)

    @property
    def is_row(self) -> bool:
        return not self.title and not (self.size and self.problem)


def classify(lines: Lines, symbols: str) -> Iterator[BoardLine]:
    gap = 0
    for number, text in lines:
        row = cells(text)
        parts = trimmed(row)
        if not parts or re.fullmatch(r'"?sep=.?"?|```\w*', text):
            gap += 1
            continue
        words = " ".join(parts)
        squares = "".join(words.split()).upper()
        size = _SIZE.fullmatch(words)
        yield BoardLine(
            number,
            gap,
            squares,
            _problem(parts, symbols) or _blank_cells(text, squares),
            size=(int(size[1]), int(size[2] or size[1])) if size else None,
            title=text.strip() if not size and _is_title(text.strip(), squares, symbols) else "",
            margin=row.index(parts[0]),
            indent=len(text) - len(text.lstrip(" ")),
            holes=_holes(parts[0]) if len(parts) == 1 else (),
        )
        gap = 0


def _holes(text: str) -> tuple[int, ...]:
    columns = [at for at, symbol in enumerate(text) if not symbol.isspace()]
    steps = [right - left for left, right in pairwise(columns)]
    pitch = min(steps, default=0)
    return tuple(at for at, step in enumerate(steps, 1) if step >= 2 * pitch)


def _problem(parts: list[str], symbols: str) -> str:
    words = " ".join(parts).split()
    for symbol in "".join(words):
        if symbol.upper() not in list(symbols):
            return (
                f"{symbol!r} is not a square; expected one of {' '.join(symbols.replace('X', 'x'))}"
            )
    if "" in parts:
        return f"cell {parts.index('') + 1} is empty; write . for an open square"
    if len(parts) > 1 and any(len(cell) > 1 for cell in parts):
        return "a cell should hold one square"
    return ""


def _is_title(text: str, squares: str, symbols: str) -> bool:
    """Whether the line is words, as opposed to a row with a typing error in it."""
    if text.startswith(("//", "% ", "%%")):
        return True
    square = f"[{re.escape(symbols)}]"
    if not text.startswith("#") and re.match(
        rf"{square}{{4}}|({square}[\s,;]*)+(//|# )", text.upper()
    ):
        return False  # a row with a remark after it
    words = re.findall(r'[^\s,;"]+', text.lstrip("#").upper())
    if sum(word in list(symbols) for word in words) > max(1, len(words) / 2):
        return False  # mostly single squares
    letters = [symbol for symbol in squares if symbol.isalpha() and symbol not in symbols]
    marks = [symbol for symbol in squares.lstrip("#") if symbol in symbols and not symbol.isalpha()]
    wordy = len(set(letters)) >= 2 and re.search(r"[^\W\d_]{2}", text)
    spelled_out = len(letters) >= 4 and " " in text
    return bool(wordy and (spelled_out or len(letters) > len(marks)))


def _blank_cells(text: str, squares: str) -> str:
    """The problem with a spreadsheet's row of one mark, which would pass for a whole board."""
    alone = squares in ("Q", "*", "#", "X") and separator_of(text)
    return "the cells beside this one are empty; write . for an open square" if alone else ""
