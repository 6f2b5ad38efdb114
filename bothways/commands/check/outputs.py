"""What is wrong with a program's output."""

import contextlib
import json
from itertools import zip_longest

from bothways.core.faults import FaultKind, WrongOutput


def difference(
    expected: str, actual: str, as_json: bool, ordered: bool = False
) -> tuple[FaultKind, WrongOutput] | None:
    """Line ends and a final newline never matter, nor does a JSON list's order unless `ordered`."""
    if as_json:
        with contextlib.suppress(ValueError, RecursionError):
            if ordered:
                same = json.loads(expected) == json.loads(actual)
                return None if same else ("answer", WrongOutput())
            right, given = _in_any_order(expected), _in_any_order(actual)
            if right == given:
                return None
            lost = (item for item in right if item not in given and right[0] == given[0] == "[")
            return "answer", WrongOutput(expected=next(lost, None))
    wanted, got = (
        t.replace("\r\n", "\n").removesuffix("\n").split("\n") for t in (expected, actual)
    )
    if wanted == got:
        return None
    number, (a, b) = next((n, p) for n, p in enumerate(zip_longest(wanted, got), 1) if p[0] != p[1])
    return "whitespace" if expected.split() == actual.split() else "answer", WrongOutput(
        number, a, b
    )


def _in_any_order(text: str) -> list[str]:
    value = json.loads(text)
    return (
        ["[", *sorted(map(json.dumps, value))] if isinstance(value, list) else [json.dumps(value)]
    )
