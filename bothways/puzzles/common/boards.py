"""The instance that bishops and snake share: a set of usable squares."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from bothways.core.errors import BadInput
from bothways.core.plain import Instance
from bothways.core.puzzle import Case
from bothways.formats import values
from bothways.formats.boards import Layout, marked, read_boards
from bothways.formats.lines import Lines
from bothways.formats.tokens import Tokens
from bothways.formats.values import Squares
from bothways.text.phrases import counted

LARGEST = 40
USAGE = "N|ROWSxCOLS [--block R,C]..."


def read(size: str, *, block: Sequence[str] = ()) -> Instance:
    rows, cols = values.size(size, LARGEST)
    return {"squares": full(rows, cols) - values.squares(block, "--block", rows, cols)}


def read_file(lines: Lines) -> Iterator[Case | BadInput]:
    layout = Layout("1.0*#", LARGEST)
    return read_boards(lines, layout, lambda rows: Case({"squares": marked(rows, "1.")}))


def read_tokens(tokens: Tokens) -> Iterator[Case]:
    """The judges' way: n, and then n rows of 0 and 1."""
    yield Case({"squares": marked(tokens.rows(tokens.whole("n", 1, LARGEST), "01"), "1")})


def validate(squares: Any) -> Instance:
    return {"squares": values.squares(squares, "the square", LARGEST, LARGEST)}


def full(rows: int, cols: int) -> Squares:
    return frozenset(product(range(rows), range(cols)))


def extent(squares: Squares) -> tuple[int, int]:
    """The rows and columns of the smallest board that holds these squares."""
    rows, cols = zip((0, 0), *squares)
    return max(rows) + 1, max(cols) + 1


def longest_side(squares: Squares, **rest: object) -> int:
    return max(extent(squares))


def side(squares: Squares) -> int | None:
    """n, if this is the whole of an n by n board."""
    rows, cols = extent(squares)
    return rows if rows == cols and len(squares) == rows * cols else None


def described(squares: Squares) -> str:
    rows, cols = extent(squares)
    if len(squares) == rows * cols:
        return f"the {rows}x{cols} board"
    return counted(len(squares), "usable square")


def some(rng: Random, squares: Squares) -> Squares:
    """None, a few or many of the squares."""
    share = rng.choice((0, 0, 0.05, 0.1, 0.2, 0.4))
    return frozenset(square for square in sorted(squares) if rng.random() < share)


def random(rng: Random, size: int) -> Instance:
    """Mostly a board that is nearly square and nearly whole, but also strips and sparse ones."""
    longest = min(1 + size // 2, 5)
    width = rng.randint(1 if rng.random() < 0.2 else max(1, longest - 2), longest)
    if size > 6 and rng.random() < 0.25:  # a greedy choice of bishops seldom fails on shorter ones
        longest, width = 2 + (size + 1) // 2, 3
    board = full(longest, width)
    if rng.random() < 0.15:  # the far corner stays, so that it is still of this size
        board = some(rng, board) | {(longest - 1, width - 1)}
    else:
        board = board - some(rng, board) - some(rng, board)
    return {"squares": board if rng.random() < 0.5 else frozenset((c, r) for r, c in board)}


def write(squares: Squares) -> list[str]:
    rows, cols = extent(squares)
    return [f"{rows}x{cols}", *blocks(full(rows, cols) - squares)]


def blocks(squares: Squares) -> list[str]:
    return [word for row, col in sorted(squares) for word in ("--block", f"{row},{col}")]


EDGE_CASES = [
    {"squares": squares}
    for squares in (full(1, 1), frozenset(), full(1, 2), full(2, 2), full(2, 2) - {(0, 0)})
]
