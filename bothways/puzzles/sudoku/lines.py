"""What one line of a sudoku file is: a whole puzzle, a row, a title, or decoration."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bothways.formats.lines import Lines, unquoted, without_exponents
from bothways.formats.literals import rows_of_literal, starts_literal
from bothways.puzzles.sudoku.frames import BARS, framed_rows

SIDES = (4, 9, 16)
BLANKS = ("", ".", "0", "-", "_", "*", "X", "·")

_RULE = re.compile(
    "[-+=|*.:' \u2500-\u257f]*(--|==|- -|[\u2500\u2501\u2550])[-+=|*.:' \u2500-\u257f]*"
)
_WHOLE = re.compile(r"""["'=]*([^\s,;:#"']{60,}|[1-4.0Xx]{16}(?=["']?\s*[,;:#]))""")

# In the second column it must have a blank, or it could be the solution of a puzzle that is
# missing.
_AFTER_ID = re.compile(r"""[^,;\t]{1,12}[,;\t]["'=]*([1-9]*[0.][0-9.]*)(?<=[0-9.]{17})""")


@dataclass(frozen=True)
class Line:
    number: int
    gap: bool  # there is an empty line or a comment just above it
    cells: tuple[str, ...]
    title: str = ""
    rule: bool = False  # decoration, unless dashes turn out to be blanks
    sheet: bool = False  # from a spreadsheet, where an empty cell is a blank
    problem: str = ""

    @property
    def empty(self) -> bool:
        return self.sheet and not any(self.cells)


def classify(lines: Lines) -> Iterator[Line]:
    gap = in_saved_state = False
    framed: dict[int, tuple[str, ...] | None] = {}  # the rows still to come, by line number
    while upcoming := lines.peek():
        number, raw = upcoming
        text = raw.strip()
        if not in_saved_state and starts_literal(text):
            yield from _literal(lines, gap)
            gap = False
            continue
        if not framed and BARS.search(raw) and not _RULE.fullmatch(text):
            framed = _frame(lines)
        next(lines)
        cells = framed.pop(number, ())
        if section := re.fullmatch(r"\[([A-Za-z ]+)\]", text):
            in_saved_state = bool(
                re.match("state|pencil|solution|colo", section[1].lower())
            )  # .sdk may add a half-played grid
        if section or in_saved_state or re.match(r'"?(#|//|%|```|sep=)', text):
            gap = True
        elif cells != ():
            problem = "" if cells else "this row does not line up with the others in the frame"
            yield Line(number, gap, cells or (), problem=problem)
            gap = False
        elif line := _line(number, gap, without_exponents(raw)):
            yield line
            gap = False
        else:
            gap = True


def _frame(lines: Lines) -> dict[int, tuple[str, ...] | None]:
    """The rows of a frame that starts here, if spaces are its blanks."""
    texts: dict[int, str] = {}
    for distance in range(2 * max(SIDES)):
        number, text = lines.peek(distance) or (0, "")
        if not _RULE.fullmatch(text.strip()) and (text or not number):
            if len(BARS.findall(text)) != len(BARS.findall(next(iter(texts.values()), text))):
                break
            texts[number] = text
    return dict(zip(texts, framed_rows(list(texts.values()), BLANKS)))


def _literal(lines: Lines, gap: bool) -> Iterator[Line]:
    for row in rows_of_literal(lines):
        line = Line(row.number, gap or row.first, tuple(map(str.upper, row.cells)))
        if row.problem or not all(len(cell) > 2 for cell in row.cells):
            yield replace(line, problem=row.problem)
        else:  # each string is a row, or a whole puzzle
            for at, text in enumerate(line.cells):
                yield Line(row.number, not at, tuple(text))
        gap = False


def _line(number: int, gap: bool, raw: str) -> Line | None:
    text = raw.strip()
    separator = next((mark for mark in ";,\t" if mark in raw), None)
    fields = [_field(field) for field in raw.split(separator)] if separator else []
    if not text and len(fields) < min(SIDES):
        return None
    whole = _WHOLE.match(text) or _AFTER_ID.match(text)
    if whole and _RULE.fullmatch(text) and not (len(text) in (81, 256) and text[0] in BLANKS):
        whole = None  # the rule of a wide frame
    if whole and len(fields) < 60:  # what follows a puzzle is its solution, its count or a comment
        second = re.search(r"(?=[0-9.]{0,80}[0.])[0-9.]{81}", text[whole.end() :])
        if second and len(fields) > 1 and re.fullmatch("[1-9]{81}", whole[1]):
            return Line(number, gap, tuple(second[0]))  # the solution's column comes first
        return Line(number, gap, tuple(whole[1].upper() + (second[0] if second else "")))
    sheet = len(fields) >= min(SIDES) and sum(len(field) > 2 for field in fields) <= any(
        len(f) == 1 for f in fields
    )
    if sheet:
        while len(fields) not in (*SIDES, 81, 256) and len(fields) > 4 and not fields[-1]:
            fields.pop()
        return Line(number, gap, tuple(fields), sheet=True)
    if fields and not any(fields):
        return None
    if any(len(field) > 60 for field in fields):  # the puzzle's own column is damaged
        return Line(number, gap, tuple(text))
    words = BARS.sub(" ", " ".join(fields) if fields else _field(text)).split()
    numbered = len(words) == 16 and all(len(word) <= 2 for word in words)
    cells = tuple(words if numbered else "".join(words))
    letters = sum(cell.isalpha() and cell != "X" for cell in cells)
    lettered_row = 12 < len(cells) < 20 and all(re.fullmatch(r"[-.0-9A-P]+", c) for c in cells)
    wordy = letters > len(cells) / 4 and re.search(r"[^\W\d_]{2}", text) and not lettered_row
    return Line(number, gap, cells, text if wordy else "", bool(_RULE.fullmatch(text)))


def _field(text: str) -> str:
    return re.sub(r"^([0-9]{1,2})[.,]0{1,2}$", r"\1", unquoted(text)).upper()
