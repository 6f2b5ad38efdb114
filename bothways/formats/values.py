"""Numbers and squares, from the command line or from Python, checked once for both."""

import operator
import re
from collections.abc import Iterable
from typing import Any

from bothways.core.errors import BadInput, brief

Square = tuple[int, int]
Squares = frozenset[Square]


def whole(value: Any, what: str, least: int | None = None, most: int | None = None) -> int:
    """A whole number within limits, given as one or as text."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = int(value) if isinstance(value, str) else operator.index(value)
    except (TypeError, ValueError):
        raise BadInput(f"{what} must be a whole number, not {brief(value)}") from None
    if least is not None and number < least:
        raise BadInput(f"{what} must be at least {least:,}, not {brief(number)}")
    if most is not None and number > most:
        raise BadInput(f"{what} is {brief(number)}, and the limit is {most:,}")
    return number


def square(value: Any, what: str, rows: int, cols: int) -> Square:
    """A square of the board, given as a pair or as text such as `2,3`."""
    try:
        parts = re.split(r"\s*[,\s]\s*", value.strip("()[] ")) if isinstance(value, str) else value
        row, col = (whole(part, what) for part in parts)
    except (TypeError, ValueError):
        raise BadInput(f"{what} must be ROW,COLUMN, such as 0,3, not {brief(value)}") from None
    if not (0 <= row < rows and 0 <= col < cols):
        raise BadInput(
            f"{what} {brief(row)},{brief(col)} is off the board: rows count from 0 to {rows - 1}, "
            f"and columns from 0 to {cols - 1}"
        )
    return row, col


def squares(values: Any, what: str, rows: int, cols: int) -> Squares:
    return frozenset(square(value, what, rows, cols) for value in collection(values, what))


def collection(values: Any, what: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise BadInput(f"expected a collection for {what}, not {brief(values)}")
    return list(values)


def size(text: str, most: int) -> tuple[int, int]:
    """The rows and columns of `8` or `3x20`."""
    sides = re.split("[xX×]", text) if re.fullmatch(r"\d+ ?[xX×] ?\d+", text) else [text, text]
    rows, cols = (whole(side, "the board size", 1, most) for side in sides)
    return rows, cols


def one_to_n_or_list(text: str, what: str, most: int) -> list[Any]:
    """`3` means 1, 2, 3. Anything with a comma is a list of words."""
    if "," not in text:
        return list(range(1, whole(text, f"{what}, unless it has commas,", 0, most) + 1))
    words = [word.strip() for word in text.strip().removesuffix(",").split(",")]
    if words[0].startswith("[") and words[-1].endswith("]"):
        words[0], words[-1] = words[0][1:].strip(), words[-1].removesuffix("]").strip()
    if "" in words:
        raise BadInput(f"{what} has nothing in place {words.index('') + 1} of {brief(text)}")
    return words


def positive(value: Any, what: str) -> float | None:
    try:
        if value is None or float(value) > 0:
            return None if value is None else float(value)
    except (TypeError, ValueError):
        pass
    raise BadInput(f"{what} must be a number above 0, not {brief(value)}")
