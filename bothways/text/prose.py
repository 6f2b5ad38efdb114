"""Sentences for the terminal, which wrap between words and never within a solution or a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.text import Text

_ASIDE = re.compile(r"\((?!True|False|None)(--)?[^\W\d]")  # words in brackets, and no tuple


@dataclass(frozen=True)
class Prose:
    """A line that starts with a space is source, a traceback or a drawing, and is left whole."""

    plain: str
    style: str = ""
    indent: int = 0
    label: "Prose | None" = None  # it stands in the first line's indent

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        own = Measurement.get(console, options, Text(self.plain))
        return Measurement(own.minimum + self.indent, own.maximum + self.indent)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width, margin = options.max_width - self.indent, " " * self.indent
        lines = self.plain.expandtabs().split("\n")
        rows = lines if options.no_wrap else [row for line in lines for row in wrapped(line, width)]
        if options.overflow:  # in a table's cell, where a row that sticks out would be cut off
            yield Text("\n".join(margin + row for row in rows), self.style)
            return
        for at, row in enumerate(rows):
            if self.label and not at:
                yield from (self.label.segment(console), Segment(margin[len(self.label.plain) :]))
            else:
                yield Segment(margin)
            yield from (Prose(row, self.style).segment(console), Segment.line())

    def segment(self, console: Console) -> Segment:
        return Segment(self.plain, console.get_style(self.style) if self.style else None)


def wrapped(line: str, width: int) -> Iterator[str]:
    """A piece that is wider than this gets a row of its own."""
    if line.startswith(" ") or cell_len(line) <= width:
        yield line
        return
    row = ""
    for piece in _pieces(line):
        if row and cell_len((row + piece).rstrip()) > width:
            yield row.rstrip()
            row = ""
        row += piece
    yield row.rstrip()


def _pieces(line: str) -> Iterator[str]:
    """Words with the spaces after them. `x[1, 2]`, `(1, 3, 0, 2)` and `day = 12` are one each."""
    piece = ""
    for word in re.findall(r"(?:'[^']*'(?!\w)|`[^`]*`|\S)\S*(?: = \S+)* *", line):
        piece += word
        is_open = sum(map(piece.count, "([{")) > sum(map(piece.count, ")]}"))
        if not is_open or _ASIDE.match(piece) or "..." in word:  # a long value may have been cut
            yield piece
            piece = ""
    yield from re.findall(r"\S+ *", piece)  # a bracket that never closes
