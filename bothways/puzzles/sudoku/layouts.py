"""Sudokus in every common layout: one to a line, or in rows with or without decoration."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import isqrt

from bothways.core.errors import BadInput
from bothways.formats.lines import Ahead, Lines
from bothways.puzzles.sudoku.lines import BLANKS, SIDES, SudokuLine, classify
from bothways.text.phrases import counted

Grid = tuple[tuple[int, ...], ...]

_REACH = 40  # lines that one decorated grid can span


def read_sudokus(lines: Lines) -> Iterator[tuple[int, Grid] | BadInput]:
    """Each grid with its first line's number, or what is wrong. One fault costs one grid."""
    ahead = Ahead(classify(lines))
    started, heading = False, ""
    while line := ahead.peek():
        try:
            if line.title:
                next(ahead)
                if not started:
                    heading = line.title.split()[0]
                elif line.title.split()[0] != heading and not _side(ahead):
                    raise lines.error(line.number, "this is neither a sudoku nor the title of one")
            elif _is_size(line, ahead):
                next(ahead)
            elif n := _side(ahead):
                started = True
                if rows := _rows(ahead, n, lines):
                    yield rows[0].number, _grid(rows, n, lines)
            elif not next(ahead).rule and not line.empty:
                started = True
                yield line.number, _grid([line], _side_of_whole(line, lines), lines)
        except BadInput as error:
            yield error


def _is_size(line: SudokuLine, ahead: Ahead[SudokuLine]) -> bool:
    """Whether this is the side of a box, or of the grid, whose rows come next."""
    if len(line.cells) > 2 or line.problem:
        return False
    below = next((row for row in islice(_upcoming(ahead), 1, None) if not row.rule), line)
    n = len(below.cells)
    return n in SIDES and "".join(line.cells) in (str(isqrt(n)), str(n), f"{n}{n}")


def _side_of_whole(line: SudokuLine, lines: Lines) -> int:
    if line.problem:
        raise lines.error(line.number, line.problem)
    if len(line.cells) not in (n * n for n in SIDES):
        cells = counted(len(line.cells), "cell")
        raise lines.error(line.number, f"this has {cells}, and a sudoku has 16, 81 or 256")
    return isqrt(len(line.cells))


def _upcoming(ahead: Ahead[SudokuLine]) -> Iterator[SudokuLine]:
    """The lines that could belong to a grid that starts here."""
    for distance in range(_REACH):
        line = ahead.peek(distance)
        if not line or line.title or (len(line.cells) > 20 and not line.rule):
            return
        yield line


def _side(ahead: Ahead[SudokuLine]) -> int | None:
    """The side of the grid whose rows start here, if one does."""
    rows = [line for line in _upcoming(ahead) if not line.rule and not line.empty][:16]
    lengths = [len(row.cells) for row in rows[:3]]
    n = max(SIDES, key=lengths.count)
    if n not in lengths:
        return None
    small = all(cell in (*BLANKS, "1", "2", "3", "4") for row in rows for cell in row.cells)
    return (
        None if n == 16 and small and not (rows[0].sheet or "" in rows[0].cells) else n
    )  # those are whole 4x4 puzzles


def _rows(ahead: Ahead[SudokuLine], n: int, lines: Lines) -> list[SudokuLine]:
    near = list(_upcoming(ahead))
    dashed = any("-" in line.cells for line in [each for each in near if not each.rule][:n])

    def counts(line: SudokuLine) -> bool:
        return not line.rule or (dashed and line.cells == ("-",) * n)

    rows: list[SudokuLine] = []
    for _ in range(_spare_rows(near, n, ahead, lines)):
        next(ahead)
    while len(rows) < n and (near := list(_upcoming(ahead))):
        if rows and near[0].gap:
            block = next((at for at, line in enumerate(near) if at and line.gap), len(near))
            height = sum(map(counts, near[:block]))
            if height >= n or (len(rows) + height > n and len(rows) % isqrt(n)):
                break  # that block is the next grid, and this one is short
        if counts(line := next(ahead)):
            rows.append(line)
    for row in rows:
        if row.problem:
            raise lines.error(row.number, row.problem)
        if len(row.cells) != n:
            raise lines.error(
                row.number, f"this row has {counted(len(row.cells), 'cell')}, not {n}"
            )
    if rows and len(rows) < n:
        raise lines.error(
            rows[-1].number, f"the grid ends after {counted(len(rows), 'row')} of {n}"
        )
    return rows


def _spare_rows(near: Sequence[SudokuLine], n: int, ahead: Ahead[SudokuLine], lines: Lines) -> int:
    """How many of a spreadsheet's empty rows lie above the grid, and are not blank rows of it."""
    above = next(at for at, line in enumerate(near) if not line.empty)
    body = near[above : above + n]
    below = next(at for at, line in enumerate(reversed(body)) if not line.empty)
    needed = n - (len(body) - below)
    if above and below and above + below > needed:
        for _ in range(above + len(body)):
            next(ahead)
        problem = "these empty rows may or may not be part of the grid; put a 0 in each blank row"
        raise lines.error(near[0].number, problem)
    return max(0, above - (needed - below))


def _grid(rows: Sequence[SudokuLine], n: int, lines: Lines) -> Grid:
    seen = {cell for row in rows for cell in row.cells}
    values = {str(k): k for k in range(1, n + 1)}
    if n == 16 and seen.isdisjoint(values):
        values = {letter: k for k, letter in enumerate("ABCDEFGHIJKLMNOP", 1)}
    elif n == 16:
        values |= {letter: k for k, letter in enumerate("ABCDEFG", 10)}
        if "0" in seen and not seen.isdisjoint(set(BLANKS) - {"0"}):
            raise lines.error(
                rows[0].number, "0 is a blank here; write the digits as A to P or 1 to 16"
            )
    flat = []
    for row in rows:
        for cell in row.cells:
            if cell not in values and cell not in BLANKS:
                digits = "A to P" if "P" in values else f"1 to {n}"
                raise lines.error(
                    row.number, f"{cell!r} is not a cell; expected {digits}, or . for a blank"
                )
            flat.append(values.get(cell, 0))
    return tuple(tuple(flat[at : at + n]) for at in range(0, n * n, n))
