"""Call a function as LeetCode does: with JSON values, and with the usual modules at hand."""

import builtins
import importlib
import json
from typing import Any

from bothways.core.errors import Misshapen
from bothways.core.introspection import required_by, signature_of
from bothways.core.runs import StopReason
from bothways.core.sources import Source
from bothways.process.messages import Send, Timing
from bothways.process.printing import has_printed
from bothways.solvers.spec import loaded
from bothways.text.phrases import counted, listed

MODULES = "bisect collections copy functools heapq itertools math typing operator random re string"


def answer(send: Send, source: Source, text: str, in_place: bool) -> str:
    """`text` has an argument on each line. Gives the answer as JSON."""
    _import_unasked()
    function, arguments = loaded(source), [json.loads(line) for line in text.splitlines()]
    try:
        signature_of(function).bind(*arguments)
    except TypeError:
        takes, passes = (
            listed(required_by(function) or ["nothing"]),
            counted(len(arguments), "argument"),
        )
        raise Misshapen(
            f"it takes {takes}, and LeetCode passes {passes}", StopReason.UNCALLABLE
        ) from None
    has_printed()
    send(Timing())
    result = function(*arguments)
    if result is None and not in_place and has_printed():
        raise Misshapen(
            "it prints, and returns None; LeetCode reads only what it returns",
            StopReason.UNREADABLE,
        )
    written = json.dumps(
        arguments[0] if in_place else result, separators=(",", ":"), default=_as_json
    )
    return written + "\n"


def _import_unasked() -> None:
    for module in map(importlib.import_module, MODULES.split()):
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        for name, value in [(module.__name__, module), *((n, getattr(module, n)) for n in public)]:
            vars(builtins).setdefault(name, value)


def _as_json(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__iter__") else repr(value)
