"""Lines that Python runs without complaint, and that do not give the model what they say.

Each is established from what happened as the line ran, and never from its text alone.
"""

import ast
import contextlib
import dis
import linecache
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from types import CodeType, FunctionType
from typing import Any
from unittest import mock

from ortools.sat.python.cp_model import BoundedLinearExpression

from bothways.core.faults import LateBinding, Line
from bothways.core.plain import plain
from bothways.model.capture.loops import Extent, extent_of, nodes_of, running, written


@contextlib.contextmanager
def watching_comparisons(heard: Callable[[str, int, int], None]) -> Iterator[None]:
    """Tell of each comparison of variables that Python decides as it works out an argument.

    OR-Tools lets it decide `x == y` and `x != y`, so that variables can be kept in lists and dicts.
    `heard` gets the file, the line, and the links of the chain, or 0 for `and`, `or` and `not`.
    """
    original = BoundedLinearExpression.__bool__
    extents: dict[tuple[CodeType, str, int], int | None] = {}
    tests_in = cache(lambda file: _truth_tests("".join(linecache.getlines(file))))

    def decide(comparison: BoundedLinearExpression) -> bool:
        truth, frame = original(comparison), sys._getframe(1)  # noqa: SLF001 (it is documented)
        if comparison.vars:  # Python is right about `x == x`
            file = frame.f_code.co_filename
            if (key := (frame.f_code, file, frame.f_lasti)) not in extents:
                extents[key] = tests_in(file).get(running(frame))
            if (links := extents[key]) is not None:
                heard(file, frame.f_lineno, links)
        return truth

    with mock.patch.object(BoundedLinearExpression, "__bool__", decide):
        yield


def _truth_tests(source: str) -> dict[Extent, int]:
    """The chains, and the uses of `and`, `or` and `not`, that make up what `add` is given."""
    calls = (node for node in nodes_of(source) if isinstance(node, ast.Call))
    pending = [a for c in calls if getattr(c.func, "attr", "").lower() == "add" for a in c.args]
    found = {}
    while pending:
        match node := pending.pop():
            case ast.BoolOp(values=operands):
                found[extent_of(node)] = 0
                pending += operands
            case ast.UnaryOp(ast.Not(), operand):
                found[extent_of(node)] = 0
                pending.append(operand)
            case ast.Compare(ops=[_, _, *_] as links):
                if not any(isinstance(link, ast.In | ast.NotIn) for link in links):
                    found[extent_of(node)] = len(links)
    return found


@dataclass(frozen=True)
class Closure:
    """A function that was added as a constraint, and the outer variables that it read just then."""

    function: FunctionType
    scope: tuple[Any, ...]
    seen: dict[str, Any]

    @classmethod
    def of(cls, function: object, scope: object) -> "Closure | None":
        if not isinstance(function, FunctionType) or not isinstance(scope, Sequence | None):
            return None
        return cls(function, tuple(scope or ()), _outer_values(function))

    @property
    def identity(self) -> Hashable:
        """Two closures with the same one are the same constraint."""
        own = self.function
        given = (*(own.__defaults__ or ()), *(own.__kwdefaults__ or {}).values())
        shared = (own.__code__, own.__globals__, *(own.__closure__ or ()), *given)
        return tuple(map(id, shared)), self.scope

    def home_of(self, name: str) -> int:
        own = self.function
        cells = dict(zip(own.__code__.co_freevars, own.__closure__ or ()))
        return id(cells.get(name, own.__globals__))


def late_binding(line: Line, closures: Sequence[Closure]) -> LateBinding | None:
    """Whether the functions that one line added share a variable that changed between them."""
    history = defaultdict(list)
    for each in closures:
        for name, value in each.seen.items():
            history[name, each.home_of(name)].append(value)
    changed = (key for key, own in history.items() if not all(are_equal(v, own[0]) for v in own))
    if not (names := sorted({name for name, _ in changed})):
        return None
    now = [_outer_values(each.function) for each in closures]
    last = {name: {written(own[name]) if name in own else "" for own in now} for name in names}
    return LateBinding(
        line,
        len(closures),
        tuple((name, texts.pop() if len(texts) == 1 else "") for name, texts in last.items()),
        identical=all(each.identity == closures[0].identity for each in closures),
    )


def _outer_values(function: FunctionType) -> dict[str, Any]:
    read, assigned = _outer_names(function.__code__)
    values = {name: function.__globals__[name] for name in read if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with contextlib.suppress(ValueError):  # it has no value yet
            values[name] = cell.cell_contents
    return {name: value for name, value in values.items() if name not in assigned}


@lru_cache(maxsize=256)
def _outer_names(code: CodeType) -> tuple[set[str], set[str]]:
    """The globals that it reads, and the outer variables that it sets for itself."""
    steps = list(dis.get_instructions(code))
    read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    assigned = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    for inner in (_outer_names(each) for each in code.co_consts if isinstance(each, CodeType)):
        read, assigned = read | inner[0], assigned | inner[1]
    return read, assigned


def are_equal(a: Any, b: Any) -> bool:
    try:
        return a is b or bool(a == b)
    except ValueError:  # NumPy compares arrays item by item
        return bool(plain(a) == plain(b))
