"""What one line of a sudoku file is: a whole puzzle, a row, a title, or decoration."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bothways.formats.cells import cells, is_comment, separator_of
from bothways.formats.lines import Lines
from bothways.formats.literals import rows_of_literal, starts_literal
from bothways.puzzles.sudoku.frames import BARS, framed_rows

SIDES = (4, 9, 16)
BLANKS = ("", ".", "0", "-", "_", "*", "X", "·")

_DECORATION = re.compile("[-+=|*.:·' \u2500-\u257f]+")
# A stretch of line, or a crossing, which is all that a dotted rule has.
_STROKE = re.compile("--|==|- -|[+─━═┄┅┈┉╌╍├┼┤╋╂┿╫╪╬]")
_LONG = re.compile(r"""[^\s,;:#"'=]{60,}""")
_PUZZLE = re.compile(r"(?=[0-9.]{0,80}[0.])[0-9.]{81}")
_SOLUTION = re.compile("[1-9]{81}")
_WHOLE = re.compile(r"""["'=]*([^\s,;:#"']{60,}|[1-4.0Xx]{16}(?=["']?\s*[,;:#]))""")

# In the second column a puzzle must have a blank, or it could be the solution of a missing one.
_AFTER_ID = re.compile(
    r"""[^,;\t]{1,40}[,;\t][ "'=]*([1-9]*[0.][0-9.]*+)(?<=[0-9.]{17})(?![eE]\+)"""
)
# A bank's line has an identifier and a rating, which must not make up for missing cells.
_IN_BANK = re.compile(r"""["']?[^\s,;]{1,40} +(\S{60,}) +\S""")


@dataclass(frozen=True)
class SudokuLine:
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


def classify(lines: Lines) -> Iterator[SudokuLine]:
    gap = in_saved_state = False
    framed: dict[int, tuple[str, ...] | None] = {}  # the rows still to come, by line number
    while upcoming := lines.peek():
        number, raw = upcoming
        text = raw.strip()
        if not in_saved_state and starts_literal(text):
            yield from _literal(lines, gap)
            gap = False
            continue
        if not framed and BARS.search(raw) and not _is_rule(text):
            framed = _frame(lines)
        next(lines)
        row = framed.pop(number, ())
        if section := re.fullmatch(r"\[([A-Za-z ]+)\]", text):
            in_saved_state = bool(
                re.match("state|pencil|solution|colo", section[1].lower())
            )  # .sdk may add a half-played grid
        if section or in_saved_state or is_comment(text):
            gap = True
        elif row != ():
            problem = "" if row else "this row does not line up with the others in the frame"
            yield SudokuLine(number, gap, row or (), problem=problem)
            gap = False
        elif line := _line(number, gap, raw):
            yield line
            gap = False
        else:
            gap = True


def _is_rule(text: str) -> bool:
    return bool(_DECORATION.fullmatch(text) and _STROKE.search(text))


def _frame(lines: Lines) -> dict[int, tuple[str, ...] | None]:
    """The rows of a frame that starts here, if spaces are its blanks."""
    texts: dict[int, str] = {}
    for distance in range(2 * max(SIDES)):
        number, text = lines.peek(distance) or (0, "")
        if not _is_rule(text.strip()) and (text or not number):
            if len(BARS.findall(text)) != len(BARS.findall(next(iter(texts.values()), text))):
                break
            texts[number] = text
    return dict(zip(texts, framed_rows(list(texts.values()), BLANKS)))


def _literal(lines: Lines, gap: bool) -> Iterator[SudokuLine]:
    for row in rows_of_literal(lines):
        line = SudokuLine(row.number, gap or row.first, tuple(map(str.upper, row.cells)))
        if row.problem or not all(len(cell) > 2 for cell in row.cells):
            yield replace(line, problem=row.problem)
        else:  # each string is a row, or a whole puzzle
            for at, text in enumerate(line.cells):
                yield SudokuLine(row.number, not at, tuple(text))
        gap = False


def _line(number: int, gap: bool, raw: str) -> SudokuLine | None:
    text = raw.strip()
    row = [cell.upper() for cell in cells(raw)]
    fields = row if separator_of(raw) else []
    if not text and len(fields) < min(SIDES):
        return None
    long = [word for word in _LONG.findall(text) if not _SOLUTION.fullmatch(word)]
    if len(long) == 1 and _PUZZLE.fullmatch(long[0]):  # in any column of a table
        return SudokuLine(number, gap, tuple(long[0]))
    whole = _WHOLE.match(text) or _AFTER_ID.match(text) or _IN_BANK.match(text)
    if whole and _is_rule(text) and not (len(text) in (81, 256) and text[0] in BLANKS):
        whole = None  # the rule of a wide frame
    if whole and len(fields) < 60:  # what follows a puzzle is its solution, its count or a comment
        second = _PUZZLE.search(text, whole.end())  # or another puzzle, which is an error
        return SudokuLine(number, gap, tuple(whole[1].upper() + (second[0] if second else "")))
    sheet = len(fields) >= min(SIDES) and sum(len(field) > 2 for field in fields) <= any(
        len(f) == 1 for f in fields
    )
    if sheet:
        while len(fields) not in (*SIDES, 81, 256) and len(fields) > 4 and not fields[-1]:
            fields.pop()
        return SudokuLine(number, gap, tuple(fields), sheet=True)
    if fields and not any(fields):
        return None
    if any(len(field) > 60 for field in fields):  # the puzzle's own column is damaged
        return SudokuLine(number, gap, tuple(text))
    words = BARS.sub(" ", " ".join(row)).split()
    numbered = len(words) == 16 and all(len(word) <= 2 for word in words)
    symbols = tuple(words if numbered else "".join(words))
    letters = sum(cell.isalpha() and cell != "X" for cell in symbols)
    lettered_row = 12 < len(symbols) < 20 and all(re.fullmatch(r"[-.0-9A-P]+", c) for c in symbols)
    wordy = letters > len(symbols) / 4 and re.search(r"[^\W\d_]{2}", text) and not lettered_row
    return SudokuLine(number, gap, symbols, text if wordy else "", _is_rule(text))
