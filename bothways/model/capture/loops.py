"""The variables of the loops that a call is in, and their values as text."""

import ast
import datetime
import linecache
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import islice
from numbers import Number
from types import FrameType
from typing import Any

from ortools.sat.python.cp_model import IntVar

Position = tuple[int, int]  # a line and a column
Extent = tuple[Position, Position]

LONGEST = 60  # characters of one value


def extent_of(node: Any) -> Extent:
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def running(frame: FrameType) -> Extent:
    """The piece of source that this frame is at."""
    first, last, left, right = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    return (first or frame.f_lineno, left or 0), (last or frame.f_lineno, right or 0)


def nodes_of(source: str) -> Iterator[ast.AST]:
    """There are none if it does not parse, as when a file has changed since it was loaded."""
    try:
        return ast.walk(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return iter(())


class Loops:
    """The loops of one file."""

    def __init__(self, file: str) -> None:
        self._bodies = _bodies("".join(linecache.getlines(file)))

    def around(self, extent: Extent) -> tuple[str, ...]:
        """The variables of the loops that hold this piece of source, the outermost first."""
        inside = (names for (start, end), names in self._bodies if start <= extent[0] <= end)
        return tuple(dict.fromkeys(name for names in inside for name in names))


@lru_cache(maxsize=16)
def _bodies(source: str) -> list[tuple[Extent, list[str]]]:
    found = []
    for node in nodes_of(source):
        if isinstance(node, ast.For):
            body = extent_of(node.body[0])[0], extent_of(node.body[-1])[1]
            found.append((body, _names(node.target)))
        elif isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp):
            item = node.value if isinstance(node, ast.DictComp) else node.elt
            found += [(extent_of(item), _names(each.target)) for each in node.generators]
    return found


def _names(target: ast.expr) -> list[str]:
    names = [node for node in ast.walk(target) if isinstance(node, ast.Name) and node.id != "_"]
    return [name.id for name in sorted(names, key=extent_of) if isinstance(name.ctx, ast.Store)]


def all_written(values: list[object]) -> list[str]:
    """There may be millions, but most are the same few objects."""
    keys = list(map(id, values))
    texts = {key: written(value) for key, value in dict(zip(keys, values)).items()}
    return list(map(texts.__getitem__, keys))


def written(value: object) -> str:
    """A value in short, or "" if it is long, or may have changed since, as a list may."""
    if type(value) is int and value.bit_length() < 64:
        return str(value)
    if isinstance(value, Enum):
        text = f"{type(value).__name__}.{value.name}"
    elif isinstance(value, str):
        text = repr(str(value))
    elif isinstance(value, int) and value.bit_length() > 3 * LONGEST:
        text = ""
    elif isinstance(value, Number | datetime.date | datetime.time | IntVar | range | None):
        text = str(value)
    elif isinstance(value, tuple):
        items = [written(item) for item in value[:LONGEST]]
        text = f"({', '.join(items)}{',' * (len(items) == 1)})" if all(items) else ""
    else:
        own = getattr(value, "__dict__", {})
        named = (f"{key}={written(own[key])}" for key in ("name", "id") if _is_label(own.get(key)))
        text = next((f"{type(value).__name__}({label})" for label in named), "")
    return text if len(text) <= LONGEST else ""


def _is_label(value: object) -> bool:
    return isinstance(value, str | int)
