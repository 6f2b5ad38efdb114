"""Whether the code that is calling solve may go on to solve again, told without running it.

Each frame on the stack has instructions that can still be reached. We follow every name in them to
its value, and every function so found to the names in its own code. Any doubt counts as "it may".
"""

import dis
import gc
import inspect
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from dis import Instruction
from importlib.machinery import PathFinder
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from bothways.core.paths import is_library
from bothways.core.tracebacks import is_driver

Namespace = dict[str, Any]

_RUNS_TEXT = {"eval", "exec", "globals", "locals", "run_path", "run_module", "import_module"}
_NO_NEXT = ("RETURN_VALUE", "RETURN_CONST", "RAISE", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")
_CONSTRUCTORS = ("__new__", "__init__", "__post_init__")


def may_call_again(methods: Collection[str], entry: FrameType) -> bool:
    """Whether a method with one of these names may be called before the stack is back at entry."""
    if threading.current_thread() is not threading.main_thread():
        return True
    callee, frame = None, inspect.currentframe()
    while frame and frame is not entry:
        if not is_driver(frame.f_code.co_filename) and _goes_on(frame, callee, methods):
            return True
        callee, frame = frame.f_code, frame.f_back
    return False


def _goes_on(frame: FrameType, callee: CodeType | None, methods: Collection[str]) -> bool:
    bytecode = dis.Bytecode(frame.f_code)
    now = [each for each in bytecode if each.offset <= frame.f_lasti][-1]
    later = _reachable(bytecode, now)
    if now in later:  # a loop
        return True
    if is_library(frame.f_code.co_filename):
        return False
    scope = {**frame.f_globals, **frame.f_locals}
    # In `second(first())`, the name `second` was read before the present call.
    pending = [each for each in later if "CALL" in each.opname and _within(now, each)]
    earlier = [each for each in bytecode if each.offset < now.offset]
    later += [
        each
        for each in earlier
        if not _within(each, now) and any(_within(each, call) for call in pending)
    ]
    if _Reach(later, scope).calls(methods):
        return True
    # In `min(days, key=plan)`, the loop is in compiled code, which has no frame.
    arguments = [each for each in earlier if _within(each, now) and _span(each)[0] > _span(now)[0]]
    passed = _Reach(arguments, scope)
    if callee and is_driver(callee.co_filename):
        return not passed.attributes.isdisjoint(methods)
    return callee in passed.code


def _reachable(bytecode: dis.Bytecode, start: Instruction) -> list[Instruction]:
    """The instructions that may run after this one, those of exception handlers included."""
    instructions = {each.offset: each for each in bytecode}
    following = dict(zip(instructions, list(instructions)[1:]))
    handlers = bytecode.exception_entries  # type: ignore[attr-defined]
    found: set[int] = set()
    waiting = [start]
    while waiting:
        each = waiting.pop()
        targets = {h.target for h in handlers if h.start <= each.offset < h.end}
        if each.opcode in dis.hasjrel:
            targets.add(each.argval)
        if each.offset in following and not each.opname.startswith(_NO_NEXT):
            targets.add(following[each.offset])
        waiting += [instructions[offset] for offset in targets - found]
        found |= targets
    return [instructions[offset] for offset in found]


def _span(instruction: Instruction) -> tuple[tuple[int, int], tuple[int, int]]:
    line, last_line, column, last_column = (at or 0 for at in instruction.positions or [0] * 4)
    return (line, column), (last_line, last_column)


def _within(inner: Instruction, outer: Instruction) -> bool:
    return _span(outer)[0] <= _span(inner)[0] and _span(inner)[1] <= _span(outer)[1]


class _Reach:
    """The user's code that some instructions can lead to, and the names that it all uses."""

    def __init__(self, instructions: Iterable[Instruction], scope: Namespace) -> None:
        self.code: set[CodeType] = set()
        self.attributes: set[str] = set()
        self._names: set[str] = set()
        self._strings: set[str] = set()
        self._imports_unseen_code = False
        self._owners: list[Any] = []  # the user's classes and modules
        self._bases: dict[type, list[type]] = {}
        seen: dict[int, Any] = {}
        waiting = list(self._read(instructions, scope))
        while waiting:
            while waiting:
                if id(value := waiting.pop()) not in seen:
                    seen[id(value)] = value
                    waiting += self._parts(value)
            waiting = [member for member in self._members() if id(member) not in seen]

    def calls(self, methods: Collection[str]) -> bool:
        runs_text = not _RUNS_TEXT.isdisjoint(self._names | self.attributes)
        return runs_text or self._imports_unseen_code or any(map(self._mentions, methods))

    def _mentions(self, attribute: str) -> bool:
        by_string = "getattr" in self._names and attribute in self._strings
        return by_string or attribute in self.attributes

    def _read(self, instructions: Iterable[Instruction], scope: Namespace) -> Iterator[Any]:
        for each in instructions:
            operation, operand = each.opname, each.argval
            if isinstance(operand, CodeType):
                yield from self._enter(operand, scope)
            elif operation == "IMPORT_NAME":
                self._imports_unseen_code |= _is_unseen(operand)
                yield sys.modules.get(operand)
            elif operation in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM"):
                self.attributes.add(operand)
            elif operation == "LOAD_CONST":
                if isinstance(operand, str):
                    self._strings.add(operand)
            elif "LOAD" in operation:
                names = operand if isinstance(operand, tuple) else [operand]
                self._names.update(names)
                yield from map(scope.get, names)

    def _enter(self, code: CodeType, scope: Namespace) -> Iterator[Any]:
        self.code.add(code)
        outer = {name: scope[name] for name in code.co_names + code.co_freevars if name in scope}
        yield from self._read(dis.get_instructions(code), outer)

    def _parts(self, value: Any) -> Iterable[Any]:
        kind = type(value)  # isinstance would run the user's own __getattribute__
        if kind is FunctionType:
            held = [value.__closure__, value.__defaults__, value.__kwdefaults__]
            if is_library(value.__code__.co_filename):
                self.attributes.add(value.__name__)  # as after `run = solver.solve`
                return held if not is_driver(value.__code__.co_filename) else ()
            return [*held, *self._enter(value.__code__, value.__globals__)]
        if issubclass(kind, ModuleType):
            self._owners += [value] if _is_theirs(value) else []
            return ()
        if issubclass(kind, type):
            return [vars(base).get(name) for base in self._own(value) for name in _CONSTRUCTORS]
        if inspect.isgenerator(value) and (frame := value.gi_frame):
            return [*frame.f_locals.values(), *self._enter(frame.f_code, frame.f_globals)]
        self._own(kind)
        return [
            part for part in gc.get_referents(value) if part is not kind and gc.is_tracked(part)
        ]

    def _own(self, kind: type) -> list[type]:
        """Note the class and those of its bases that are the user's, and return them."""
        if kind not in self._bases:
            self._bases[kind] = [
                base for base in kind.__mro__ if _is_theirs(sys.modules.get(base.__module__))
            ]
            self._owners += self._bases[kind]
        return self._bases[kind]

    def _members(self) -> Iterator[Any]:
        """The attributes that are named somewhere, and those that Python calls unasked."""
        for owner in self._owners:
            for name, member in vars(owner).items():
                is_special = name.startswith("__") and callable(member)
                if self._mentions(name) or (is_special and name not in _CONSTRUCTORS):
                    yield member


def _is_theirs(module: ModuleType | None) -> bool:
    if module is None or module.__name__ == "__main__":
        return True
    file = vars(module).get("__file__")
    return not is_library(file) if file else "__path__" in vars(module)


def _is_unseen(module: str) -> bool:
    """Whether importing this would run code of the user's that has not run yet."""
    spec = None if module in sys.modules else PathFinder.find_spec(module.partition(".")[0])
    return not module or bool(spec and not is_library(spec.origin or ""))
