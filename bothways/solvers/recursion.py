"""Find a solver's search in the graph of its calls.

A recursion is a cycle of functions that call each other. One that can go round only once from each
call, as a factorial does, is a loop in all but name. One that another recursion uses, as a search
uses its propagation, is a helper. Any other may be the search.

The graph is read from the code, because a search that ends at its root never shows that it can
call itself. The tracer adds the calls that reading cannot foresee, such as those of a callback.
"""

import contextlib
import dis
import inspect
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from bothways.core.paths import is_library

MANY = 2  # calls from one call

Namespace = Mapping[str, Any]


@dataclass(eq=False)
class Routine:
    """One of the solver's functions, with the comprehensions in it."""

    code: CodeType
    callees: Counter["Routine"] = field(default_factory=Counter)  # how often a call may call each
    calls: int = 0  # that the tracer has seen

    def reach(self) -> set["Routine"]:
        found, unseen = set(self.callees), list(self.callees)
        while unseen:
            new = unseen.pop().callees.keys() - found
            found |= new
            unseen += new
        return found


Recursion = tuple[Routine, ...]  # the functions whose calls are its nodes


class CallGraph:
    def __init__(self, function: Any) -> None:
        self.routines: dict[CodeType, Routine] = {}  # the nearest to `function` come first
        self._unread: deque[tuple[Routine, Namespace]] = deque()
        for code, scope in _functions_in(function, {}):
            self.add(code, scope)

    def add(self, code: CodeType, scope: Namespace) -> None:
        """Add a function, and all that it names. `scope` has the values of its names."""
        self._routine(code, scope)
        while self._unread:
            routine, scope = self._unread.popleft()
            self._read(routine, routine.code, scope)

    def searches(self) -> list[Recursion]:
        """The outermost recursions that branch."""
        reach = {routine: routine.reach() for routine in self.routines.values()}
        cycles = dict.fromkeys(
            tuple(other for other in reach if other in reach[routine] and routine in reach[other])
            for routine in reach
        )
        trees = [cycle for cycle in cycles if any(_branches(each, cycle) for each in cycle)]
        return [
            _levels(tree)
            for tree in trees
            if not any(tree[0] in reach[other[0]] for other in trees if other is not tree)
        ]

    def _routine(self, code: CodeType, scope: Namespace) -> Routine:
        if code not in self.routines:
            self.routines[code] = Routine(code)
            self._unread.append((self.routines[code], scope))
        return self.routines[code]

    def _read(self, routine: Routine, code: CodeType, scope: Namespace) -> None:
        inner = [each for each in code.co_consts if isinstance(each, CodeType)]
        scope = {**scope, **{each.co_name: each for each in inner}}
        for each in inner:
            if _is_comprehension(each):
                self.routines[each] = routine
                self._read(routine, each, scope)
            elif each.co_name == "<lambda>":
                routine.callees[self._routine(each, scope)] += MANY
        for value, is_in_loop in _values_named(code, scope):
            for callee in _functions_in(value, scope):
                routine.callees[self._routine(*callee)] += MANY if is_in_loop else 1


def is_routine(code: CodeType) -> bool:
    """Whether this is a function of the solver's, and not a library's or a decorator's wrapper."""
    is_function = bool(code.co_flags & inspect.CO_OPTIMIZED) and not _is_comprehension(code)
    return is_function and not is_library(code.co_filename) and not _is_wrapper(code)


def _is_comprehension(code: CodeType) -> bool:
    """Python 3.11 makes a function of every comprehension, and later versions only of some."""
    return code.co_varnames[:1] == (".0",)


def _is_wrapper(code: CodeType) -> bool:
    names_itself = code.co_name in (*code.co_names, *code.co_freevars)
    return bool(code.co_flags & inspect.CO_VARARGS) and not names_itself


def _branches(routine: Routine, cycle: Recursion) -> bool:
    return sum(routine.callees[each] for each in cycle) >= MANY


def _levels(cycle: Recursion) -> Recursion:
    """The function by which a cycle is entered, and any other that makes a level of the tree.

    Both `max_value` and `min_value` do: each is one of several children, and has several. A
    function that only holds its caller's loop, or the body of that loop, does not.
    """
    entry, *others = cycle
    children = [each for each in others if any(parent.callees[each] >= MANY for parent in cycle)]
    return entry, *(each for each in children if _branches(each, cycle))


def _values_named(code: CodeType, scope: Namespace) -> Iterator[tuple[Any, bool]]:
    """The value of each `name` or `name.attribute` in the code, and whether it is in a loop."""
    steps, loops = _disassembled(code)
    value = None
    for step in steps:
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            owner, value = value, inspect.getattr_static(value, step.argval, None)
            if isinstance(value, FunctionType):
                value = MethodType(value, owner)
        elif any(load in step.opname for load in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_FAST")):
            # From Python 3.13, one instruction may have two names.
            value = scope.get(step.argval if isinstance(step.argval, str) else step.argval[-1])
        else:
            value = None
        if value is not None:
            yield value, any(step.offset in loop for loop in loops)


@lru_cache(maxsize=1024)  # a file of instances has the same solver read once for each
def _disassembled(code: CodeType) -> tuple[list[dis.Instruction], list[range]]:
    """The instructions, and the offsets that each loop spans."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    jumps = (step for step in steps if "BACKWARD" in step.opname and "INTERRUPT" not in step.opname)
    return steps, [range(jump.argval, jump.offset) for jump in jumps]


def _functions_in(value: Any, scope: Namespace) -> Iterator[tuple[CodeType, Namespace]]:
    """The solver's functions that a call of this value runs, each with its scope."""
    if isinstance(value, CodeType) and is_routine(value):
        yield value, scope
    elif isinstance(value, partial):
        yield from _functions_in(value.func, scope)
    elif isinstance(value, MethodType):
        for code, own in _functions_in(value.__func__, scope):
            yield code, {**own, **dict.fromkeys(code.co_varnames[:1], value.__self__)}
    elif isinstance(value, staticmethod | classmethod) or hasattr(type(value), "cache_info"):
        yield from _functions_in(getattr(value, "__wrapped__", None), scope)
    elif isinstance(value, FunctionType):
        closure = {}
        for name, cell in zip(value.__code__.co_freevars, value.__closure__ or ()):
            with contextlib.suppress(ValueError):  # the variable has no value yet
                closure[name] = cell.cell_contents
        if is_routine(value.__code__):
            yield value.__code__, {**value.__globals__, **closure}
        elif _is_wrapper(value.__code__):
            for wrapped in closure.values():
                if wrapped is not value:
                    yield from _functions_in(wrapped, scope)
