"""Values as Python writes them. JSON would not tell a list from a tuple or a set."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from bothways.core.errors import brief
from bothways.core.plain import in_order

_SPECIAL = re.compile(r"[^\w ,.:;()\[\]{}+*/=<>?#|&-]")  # to Python, or to some shell


def as_literal(value: Any) -> str:
    """On one line. Between double quotes it is one word in any shell, and nothing in it expands."""
    if isinstance(value, str):
        return "'" + _SPECIAL.sub(_escape, value) + "'"
    if value is None or type(value) in (bool, int, float):
        return repr(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_literal(k)}: {as_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return f"{'set' if isinstance(value, set) else 'frozenset'}({as_literal(in_order(value))})"
    if type(value) not in (tuple, list):
        raise ValueError(f"{brief(value)} is not made of numbers, strings and Python's containers")
    items = ", ".join(map(as_literal, value))
    return f"[{items}]" if type(value) is list else f"({items}{',' if len(value) == 1 else ''})"


def is_literal(value: Any) -> bool:
    try:
        return bool(from_literal(as_literal(value)) == value)
    except (ValueError, SyntaxError):
        return False


def _escape(match: re.Match[str]) -> str:
    return f"\\x{code:02x}" if (code := ord(match[0])) < 256 else f"\\U{code:08x}"


def from_literal(text: str) -> Any:
    """Nothing in the text is run. Raises SyntaxError, with the line, if it is not a value."""
    try:
        return _value(ast.parse(text, mode="eval").body)
    except (ValueError, TypeError, RecursionError, MemoryError):
        raise SyntaxError("this is not plain data") from None


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Call(ast.Name("set" | "frozenset" as kind), [items], []):
            return (set if kind == "set" else frozenset)(_value(items))
        case ast.Dict(keys, values):
            return dict(zip(map(_value, keys), map(_value, values)))
        case ast.Tuple(items):
            return tuple(map(_value, items))
        case ast.List(items):
            return list(map(_value, items))
    return ast.literal_eval(node or "")
