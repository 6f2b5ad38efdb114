"""Which function of a solver is its search, and which variable is its partial solution.

Our lessons recurse through `extend`, whose first argument is the partial solution. For anyone
else's solver, the search is the outermost function that can call itself.
"""

import dis
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from bothways.core.paths import is_library
from bothways.core.sources import Function

CONTAINERS = (tuple, list, dict, set, frozenset)


@dataclass(frozen=True)
class Recursion:
    """One call of a function with this name is one node."""

    name: str
    file: str | None = None  # any file, for an `extend`

    def runs_in(self, frame: FrameType) -> bool:
        code = frame.f_code
        return code.co_name == self.name and self.file in (None, code.co_filename)


def recursion_in(function: Function) -> Recursion | None:
    calls = _call_graph(function)
    if any(code.co_name == "extend" for code in calls):
        return Recursion("extend")
    for code in calls:
        reached = list(calls[code])
        for each in reached:
            reached += [callee for callee in calls[each] if callee not in reached]
        if code in reached and not is_library(code.co_filename):
            return Recursion(code.co_name, code.co_filename)
    return None


def _call_graph(function: Function) -> dict[CodeType, list[CodeType]]:
    """Each piece of code that it may run, the nearest first, with those that it names."""
    function = inspect.unwrap(getattr(function, "func", function))
    scope = dict(getattr(function, "__globals__", {}))
    if inspect.isfunction(function) and function.__closure__:
        scope |= inspect.getclosurevars(function).nonlocals
    classes = [type(getattr(function, "__self__", None)), *filter(inspect.isclass, scope.values())]
    methods = [code for owner in classes for each in vars(owner).values() if (code := _code(each))]
    inner: list[CodeType] = []
    calls: dict[CodeType, list[CodeType]] = {}
    unseen = [code] if (code := getattr(function, "__code__", None)) else []
    for code in unseen:
        calls[code] = [each for each in code.co_consts if isinstance(each, CodeType)]
        inner += calls[code]
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_DEREF":
                calls[code] += [each for each in inner if each.co_name == step.argval]
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                calls[code] += filter(None, [_code(scope.get(step.argval))])
            elif step.opname in ("LOAD_METHOD", "LOAD_ATTR"):
                calls[code] += [each for each in methods if each.co_name == step.argval]
        unseen += [each for each in dict.fromkeys(calls[code]) if each not in unseen]
    return calls


def _code(value: Any) -> CodeType | None:
    value = inspect.unwrap(value) if inspect.isroutine(value) else value
    code = value.__code__ if inspect.isfunction(value) else None
    return code if code and not is_library(code.co_filename) else None


def first_argument(frame: FrameType) -> Any:
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    return next((frame.f_locals[name] for name in names if name != "self"), None)


def containers_in(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """The variables that might hold the partial solution: its own first, and globals last."""
    scope = dict(frame.f_locals)
    scope |= {f"self.{k}": v for k, v in getattr(scope.get("self"), "__dict__", {}).items()}
    scope |= {n: frame.f_globals[n] for n in frame.f_code.co_names if n in frame.f_globals}
    for name, value in scope.items():
        if isinstance(value, CONTAINERS) or type(value).__name__ == "ndarray":
            yield name, value
