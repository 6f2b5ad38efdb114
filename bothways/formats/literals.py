"""Nested lists as a program writes them, in Python, JSON or C. They are parsed, never evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bothways.core.errors import brief
from bothways.formats.lines import Ahead

LONGEST_LIST = 10_000

_START = re.compile(
    r"""\s*(?:[A-Za-z_][\w.:\[\] ]{0,60}=\s*\\?\s*)?(?:(?:\w+\.)?array(?=\())?"""
    r"""(?=[\[({]\s*(?:$|#|//|[\[({"'\u201c\u2018]"""
    r"""|(?:\d\d?|None|null|[Ff]alse)\s*[,:]|\d\d?\.? +\d))"""
)
_TOKEN = re.compile(r"""(?:#|//).*|"[^"]*"|'[^']*'|[\w.]+|[^\s,]""")
_QUOTES = str.maketrans("“”‘’", "\"\"''")  # noqa: RUF001
_WORDS = {"none": "", "null": "", "true": "1", "false": "0"}


@dataclass(frozen=True)
class FlatList:
    """A list with no list inside it, or what is wrong."""

    number: int
    cells: tuple[str, ...] = ()
    first: bool = False  # in the list around it
    key: str | None = None  # if it is a value in a dict
    problem: str = ""


def starts_literal(text: str) -> bool:
    return bool(_START.match(text))


def rows_of_literal(lines: Ahead[tuple[int, str]]) -> Iterator[FlatList]:
    """Read from a line that `starts_literal` to the line on which its brackets close."""
    cells: list[str] = []
    key: str | None = None
    depth = opened = start = number = 0  # `opened` counts the brackets since the last one closed
    failed = False
    for number, text in lines:
        if not start and (lead := _START.match(text)):
            start, text = number, text[lead.end() :]
        rows, problem = [], ""
        for token in (found[0] for found in _TOKEN.finditer(text.translate(_QUOTES))):
            closes = token in "])}" and depth > 0
            if cells and key is None and (token in "[({" or (closes and not opened)):
                problem = problem or f"{brief(cells[0])} stands beside the lists, and not in one"
            if token in "[({":
                depth, opened, cells = depth + 1, opened + 1, []
                key = key if opened == 1 else None
            elif closes:
                if opened:
                    rows.append(FlatList(number, tuple(cells), opened > 1, key))
                depth, opened, cells, key = depth - 1, 0, [], None
            elif token == ":" and cells:
                key, opened, cells = cells[-1], 0, []
            elif (value := _value(token)) is not None and depth:
                cells.append(value)
            elif not token.startswith(("#", "//", ";")):
                problem = problem or f"{brief(token)} is not a plain value, and code is never run"
        if len(cells) > LONGEST_LIST:
            problem, cells = f"this list is over the limit of {LONGEST_LIST:,} values", []
        if not failed:
            yield from [FlatList(number, problem=problem)] if problem else rows
            failed = bool(problem)
        if not depth:
            return
    if not failed:
        yield FlatList(number, problem=f"the file ends inside the list that starts on line {start}")


def _value(token: str) -> str | None:
    if len(token) > 1 and token[0] in "\"'":
        return token[1:-1].strip()
    digits = re.fullmatch(r"([0-9]+(?:\.[0-9]*[1-9])?)\.?0*", token)
    return digits[1] if digits else _WORDS.get(token.lower())
