"""CSPLib's `.param` files. Each gives `n` and one list of pairs.

Problem 80 has `blocks`, squares that count from 1. Problem 79 has `init`, placed queens that count
from 0, or `diags`, where [d, 1] excludes row + column = d and [d, 0] row - column + n - 1 = d.
"""

import re
from itertools import product

from bothways.core.errors import brief
from bothways.formats.lines import Lines
from bothways.formats.tokens import Tokens
from bothways.formats.values import Square, Squares

_COMMENT = re.compile(r"(\$|#|//).*|^\s*language\b.*", re.IGNORECASE)
_TOKEN = re.compile(r"[+-]?[\w.]+|[^\s;]")
_LISTS = ("blocks", "init", "diags")
_SURE = re.compile(
    r"\s*(letting\s+(n|blocks|init)\b|(letting\s+)?(blocks|init|(num)?diags)\s*=)", re.I
)
_FIRST = re.compile(rf"{_SURE.pattern}|\s*n\s*=", re.IGNORECASE)


def recognises(lines: Lines) -> bool:
    """Whether this is a `.param` file. `n = 8` alone may be the size above a drawing."""
    return any(_SURE.match(text) for _, text in lines.head(50))


def read_queens(lines: Lines, largest: int) -> tuple[int, Squares, list[Square]]:
    """The size, the blocked squares and the placed queens."""
    while (line := lines.peek()) and not _FIRST.match(line[1]):
        next(lines)  # a title
    tokens = Tokens(lines, lambda text: _TOKEN.findall(_COMMENT.sub("", text).lower()))
    n, kind, promised, pairs = 0, "", None, []
    while not (n and kind) or (promised is None and tokens.peek() == "numdiags"):
        if tokens.peek() == "letting":
            tokens.take("")
        wanted = (() if n else ("n",)) + (() if kind else _LISTS)
        what = " or ".join(f"'letting {name}'" for name in wanted)
        name = tokens.expect(*wanted, *(["numdiags"] if promised is None else []), what=what)
        tokens.expect("=", "be")
        if name == "n":
            n = tokens.whole("n", 1, largest)
        elif name == "numdiags":
            promised = tokens.whole("numdiags", 0)
        else:
            kind, pairs = name, _pairs(tokens, largest**2)
    tokens.end()
    if promised not in (None, len(pairs)):
        raise tokens.error(f"numdiags is {brief(promised)}, and the list has {len(pairs)}")
    first = int(kind == "blocks")
    for number, (a, b) in pairs:
        pair = f"[{brief(a)},{brief(b)}]"
        if kind == "diags" and not (0 <= a <= 2 * n - 2 and b in (0, 1)):
            expected = f"a number from 0 to {2 * n - 2}, and then 0 or 1"
            raise lines.error(number, f"{pair} is not a diagonal; expected {expected}")
        if kind != "diags" and not (first <= a < n + first and first <= b < n + first):
            counting = f"count from {first} to {n + first - 1}"
            raise lines.error(number, f"{pair} is off the board; {counting}")
    found = frozenset((a - first, b - first) for _, (a, b) in pairs)
    if kind == "init":
        return n, frozenset(), sorted(found)
    return n, _on_diagonals(n, found) if kind == "diags" else found, []


def _pairs(tokens: Tokens, most: int) -> list[tuple[int, Square]]:
    """Each pair, after the line that it is on."""
    pairs: list[tuple[int, Square]] = []
    tokens.expect("[")
    while tokens.expect("[", "]") == "[":
        if len(pairs) == most:
            raise tokens.error(f"this list is over the limit of {most:,} pairs")
        first = tokens.whole("a pair's first number")
        tokens.expect(",")
        pairs.append((tokens.line, (first, tokens.whole("a pair's second number"))))
        tokens.expect("]")
        if tokens.expect(",", "]") == "]":
            break
    return pairs


def _on_diagonals(n: int, diagonals: Squares) -> Squares:
    return frozenset(
        (row, col)
        for row, col in product(range(n), repeat=2)
        if (row + col, 1) in diagonals or (row - col + n - 1, 0) in diagonals
    )
