"""Read a text word by word, and remember the line that each word came from."""

from collections.abc import Callable

from bothways.core.errors import BadInput, brief
from bothways.formats import cells
from bothways.formats.lines import Ahead, Lines
from bothways.formats.values import whole


class Tokens:
    """`split` gives a line's tokens, for a format with a syntax of its own."""

    def __init__(self, lines: Lines, split: Callable[[str], list[str]] = cells.words) -> None:
        self._lines = lines
        self._words = Ahead((number, word) for number, text in lines for word in split(text))
        self.line = 1

    def error(self, problem: object) -> BadInput:
        return self._lines.error(self.line, problem)

    def peek(self) -> str | None:
        upcoming = self._words.peek()
        return upcoming[1] if upcoming else None

    def take(self, what: str) -> str:
        if self.peek() is None:
            raise self.error(f"the input ends here, where {what} should be")
        self.line, word = next(self._words)
        return word

    def expect(self, *choices: str, what: str = "") -> str:
        what = what or " or ".join(map(repr, choices))
        if (word := self.take(what)) not in choices:
            raise self.error(f"expected {what}, not {brief(word)}")
        return word

    def whole(self, what: str, least: int | None = None, most: int | None = None) -> int:
        word = self.take(what)
        with self._lines.at(self.line):
            return whole(word, what, least, most)

    def rows(self, n: int, symbols: str) -> list[str]:
        """An n by n board. Squares may be run together, or stand apart over any number of lines."""
        rows = []
        for number in range(1, n + 1):
            what = f"row {number} of {n}"
            row = word = self.take(what)
            while len(word) == 1 and len(row) < n and len(self.peek() or ".") == 1:
                row += (word := self.take(f"the rest of {what}"))
            if stray := next((symbol for symbol in row if symbol not in symbols), None):
                raise self.error(f"{stray!r} is not a square; expected {' or '.join(symbols)}")
            if len(row) != n:
                raise self.error(f"{what} should have {n} squares, and it has {len(row)}")
            rows.append(row)
        return rows

    def end(self) -> None:
        if self.peek() is not None:
            raise self.error(f"expected the input to end before {brief(self.take(''))}")
