"""Boards as people write them: with or without titles, size lines, separators and empty lines.

A size line or a title says where a board starts. Without one, empty lines separate boards, unless
the rows on both sides only make sense together.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from bothways.core.errors import BadInput
from bothways.core.puzzle import Case
from bothways.formats.board_lines import BoardLine, classify
from bothways.formats.lines import MOST_SKIPPED, Ahead, Lines
from bothways.formats.values import Squares
from bothways.text.phrases import counted

_NOT_A_GAP = "a space is not a square, so write 0 for each gap"


@dataclass(frozen=True)
class Layout:
    symbols: str  # in upper case
    largest: int  # rows or columns
    square: bool = False

    @property
    def over_limit(self) -> str:
        return f"this board is over the limit of {self.largest} squares a side"


def marked(rows: Sequence[str], symbols: str) -> Squares:
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol in symbols
    )


def read_boards(
    lines: Lines, layout: Layout, make: Callable[[Sequence[str]], Case]
) -> Iterator[Case | BadInput]:
    """Each board, or what is wrong with it. One bad board does not cost the others."""
    reader = _BoardReader(lines, layout)
    while draft := reader.next_board():
        try:
            yield draft.finish(lines, layout, make)
        except BadInput as error:
            yield error


@dataclass
class _Draft:
    """The lines that belong to one board."""

    titles: list[BoardLine]
    size: BoardLine | None
    rows: list[BoardLine]

    def height(self, layout: Layout) -> int | None:
        if self.size and self.size.size:
            return self.size.size[0]
        return len(self.rows[0].squares) if layout.square else None

    def finish(self, lines: Lines, layout: Layout, make: Callable[[Sequence[str]], Case]) -> Case:
        if problem := next(self._problems(layout), None):
            raise lines.error(*problem)
        first = (self.size or self.rows[0]).number
        with lines.at(first):
            case = make([row.squares for row in self.rows])
        return replace(case, origin=lines.place(first), notes=(*self._notes(layout), *case.notes))

    def _problems(self, layout: Layout) -> Iterator[tuple[int, str]]:
        if not self.rows and self.size:
            yield self.size.number, "no board follows this size"
        if not self.rows:
            yield self.titles[-1].number, "this is not a row of a board, and no board follows it"
        top, last = self.rows[0], self.rows[-1]
        height, width = len(self.rows), len(top.squares)
        for row in self.rows:
            if row.problem:
                yield row.number, row.problem
            if len(row.squares) != width:
                above = "row above has" if row is self.rows[1] else "rows above have"
                length = counted(len(row.squares), "square")
                yield row.number, f"this row has {length}, and the {above} {width}"
            if row.margin != top.margin:
                yield row.number, "this row starts in another column; write . for an open square"
        shape = f"{counted(height, 'row')} of {counted(width, 'square')}"
        if max(height, width) > layout.largest:
            yield top.number, layout.over_limit
        if self.size and self.size.size and self.size.size != (height, width):
            stated = f"the size is given as {self.size.size[0]} by {self.size.size[1]}"
            yield (
                self.size.number,
                f"{stated}, but the board ends on line {last.number} with {shape}",
            )
        if layout.square and height != width:
            yield last.number, f"the board ends here with {shape}, and it must be square"
        if self._title_may_be_a_row(layout):
            title = self.titles[-1]
            yield title.number, f"{title.problem}; if this is a title, leave an empty line below it"
        shifted = [] if self._shape_is_known(layout) else self._out_of_line()
        if len(shifted) > 1 and len({symbol for row in self.rows for symbol in row.squares}) == 1:
            yield shifted[0].number, f"this row does not line up with the others; {_NOT_A_GAP}"

    def _shape_is_known(self, layout: Layout) -> bool:
        return self.size is not None or layout.square

    def _out_of_line(self) -> list[BoardLine]:
        """The rows whose spaces might be gaps in a drawing."""
        ((usual, _),) = Counter((row.indent, row.holes) for row in self.rows).most_common(1)
        return [row for row in self.rows if (row.indent, row.holes) != usual]

    def _title_as_wide_as_a_row(self) -> bool:
        top = self.rows[0]
        if not self.titles or self.size or top.gap:
            return False
        return len(self.titles[-1].squares) == len(top.squares) and " " not in self.titles[-1].title

    def _title_may_be_a_row(self, layout: Layout) -> bool:
        height, width = len(self.rows), len(self.rows[0].squares)
        if height == width or not self._title_as_wide_as_a_row():
            return False
        return height == width - 1 or any(s in layout.symbols for s in self.titles[-1].squares)

    def _notes(self, layout: Layout) -> Iterator[str]:
        """Where another reading was possible, say which was taken."""
        if self._shape_is_known(layout):
            return
        if self._title_as_wide_as_a_row():
            yield f"Line {self.titles[-1].number} was read as a title, and not as a row."
        if spaced := self._out_of_line() or [row for row in self.rows if row.holes]:
            yield f"The spaces on line {spaced[0].number} were ignored; {_NOT_A_GAP}."
        gaps = [row.number for row in self.rows[1:] if row.gap]
        if 0 < len(gaps) < len(self.rows) - 1:
            yield (
                f"The rows on both sides of line {gaps[0] - 1} were read as one board. "
                "To separate two boards, give each a size line or a title."
            )


class _BoardReader:
    def __init__(self, lines: Lines, layout: Layout) -> None:
        self._ahead, self._layout = Ahead(classify(lines, layout.symbols)), layout
        self._lines, self._after_sized_board = lines, False

    def next_board(self) -> _Draft | None:
        if self._at_terminator():
            return None
        draft = _Draft(self._titles(), None, [])
        if self._is_size():
            draft.size = next(self._ahead)
            while (line := self._ahead.peek()) and line.is_comment:
                next(self._ahead)
        if (line := self._ahead.peek()) and (line.is_row or not draft.size):
            draft.rows.append(next(self._ahead))
            self._more_rows(draft)
        self._after_sized_board = draft.size is not None
        return (
            draft
            if draft.rows or draft.size or any(not t.is_comment for t in draft.titles)
            else None
        )

    def _at_terminator(self) -> bool:
        """Whether only the size of 0 is left, with which the judges end a file of boards."""
        line = self._ahead.peek()
        return bool(
            line and line.squares == "0" and self._after_sized_board and not self._ahead.peek(1)
        )

    def _titles(self) -> list[BoardLine]:
        titles: list[BoardLine] = []
        while (line := self._ahead.peek()) and line.title:
            titles = [*(t for t in titles[-1:] if not t.is_comment), next(self._ahead)]
        return titles

    def _is_size(self) -> bool:
        line, below = self._ahead.peek(), self._ahead.peek(1)
        if not line or not line.size:
            return False
        if not below or not below.is_row:
            return not line.is_row or (line.squares == "1" and bool(below))
        if not line.is_row:  # but `0120` above rows of four is a row with a slip in it
            return (
                len(line.squares) != len(below.squares)
                or line.size[1] == len(below.squares)
                or len(line.squares) == 1
            )
        if line.size[1] != len(below.squares):
            return False
        if len(line.squares) != len(below.squares):
            return True
        third = self._ahead.peek(2)  # a 1 above one square: a size, unless the column goes on
        return (
            not third
            or bool(third.gap)
            or not third.is_row
            or self._after_sized_board
            or len(third.squares) != 1
        )

    def _more_rows(self, draft: _Draft) -> None:
        skipped = 0
        while line := self._ahead.peek():
            height = draft.height(self._layout)
            full = height is not None and len(draft.rows) >= height
            if full and (
                line.gap
                or not line.is_row
                or self._is_size()
                or (draft.size and line.squares == "0")
            ):
                return
            skip = 0
            while (comment := self._ahead.peek(skip)) and comment.is_comment and skip < 100:
                skip += 1
            if skip and draft.titles and height is None:
                return
            if (line.gap or skip) and not self._continues(draft, skip):
                return
            if not (line.gap or skip) and not line.is_row and self._starts_board(draft):
                return
            for _ in range(skip):
                next(self._ahead)
            row = next(self._ahead)
            if len(draft.rows) <= self._layout.largest:
                draft.rows.append(replace(row, gap=row.gap + (line.gap + skip if skip else 0)))
            elif (skipped := skipped + 1) > MOST_SKIPPED:
                problem = f"{self._layout.over_limit}, and the rest of the file was not read"
                raise self._lines.error(draft.rows[0].number, problem)

    def _starts_board(self, draft: _Draft) -> bool:
        """Whether a title or size straight under some rows is one, and not a bad row."""
        line, width = self._ahead.peek(), len(draft.rows[0].squares)
        assert line
        if line.size:
            below = self._ahead.peek(1)
            return bool(below and len(below.squares) == line.size[1]) or bool(draft.size)
        return (
            len(line.squares) != width
            or " " in line.title
            or (bool(draft.titles) and len(draft.rows) == width)
        )

    def _continues(self, draft: _Draft, skip: int) -> bool:
        """Whether the rows after a gap belong to the board before it."""
        block: list[BoardLine] = []
        while len(block) <= self._layout.largest:
            line = self._ahead.peek(skip + len(block))
            if not line or not line.is_row or (block and line.gap):
                break
            block.append(line)
        rows, width = draft.rows, len(draft.rows[0].squares)
        if not block:
            return False
        if draft.size:
            return len(block[0].squares) == width or len(block) == 1
        if len(block) == 1 and all(row.gap >= block[0].gap for row in rows[1:]):
            return True  # every row is followed by an empty line
        total, same_width = len(rows) + len(block), len(block[0].squares) == width
        if self._layout.square:
            return total <= width and (same_width or len(block) == 1)
        return same_width and (total == width or (1 in (len(block), len(rows)) and total < width))
