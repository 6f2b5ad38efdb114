"""Load a function from a user's file, as `python FILE` would find it."""

import contextlib
import inspect
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from bothways.core.errors import BadInput, Misshapen, Unloadable, unknown
from bothways.core.introspection import required_by
from bothways.core.lessons import execute_file, separate_numba_cache
from bothways.core.paths import USER_MODULE, existing, is_library
from bothways.core.runs import StopReason
from bothways.core.sources import Function, Source
from bothways.solvers.demos import stopped_in_a_demo
from bothways.text.phrases import listed

_CUT_SHORT = "__cut_short__"  # marks a module whose last lines did not run


@dataclass(frozen=True)
class InFile:
    """A function in a user's file. `name` may be dotted, or empty until it has been found."""

    path: Path
    name: str

    @property
    def family(self) -> object:
        return self

    def load(self) -> Function:
        found: Any = user_module(self.path)
        if not self.name:
            raise Unloadable(f"name the function too, as in {self.path.name}:solve")
        for part in self.name.split("."):
            owner = _instance_of(found, part) if isinstance(found, type) else found
            if part.isdigit():
                found = owner[int(part)]
            elif hasattr(owner, part):
                found = getattr(owner, part)
            else:
                raise Unloadable(
                    unknown(f"function in {self.path.name}", part, _functions_in(owner))
                )
        if isinstance(found, type):
            example = next(iter(_functions_in(found)), "solve")
            raise Unloadable(f"{self.name} is a class; name a method, as in {self.name}.{example}")
        if not callable(found):
            raise Unloadable(f"{self.name} in {self.path.name} is not a function")
        function: Function = found
        return function

    def idea(self) -> str:
        return first_line(self.load())

    def forget(self) -> None:
        """The next `load` runs the file and its neighbours again, so their globals start afresh."""
        user_module.cache_clear()
        for name in sys.modules.keys() - _modules_at_first_load():
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
            is_neighbour = file.endswith(".py") and Path(file).is_relative_to(self.path.parent)
            if is_neighbour and not is_library(file):
                del sys.modules[name]


@cache
def _modules_at_first_load() -> frozenset[str]:
    return frozenset(sys.modules)


def has_loaded_fully(source: Source) -> bool:
    """False if its file stopped at an `input()` in a demonstration."""
    return not (isinstance(source, InFile) and hasattr(user_module(source.path), _CUT_SHORT))


def _instance_of(owner: type, method: str) -> Any:
    """Or the class itself, if the method needs no instance."""
    stated = inspect.getattr_static(owner, method, None)
    if not (wanted := required_by(owner)):
        return owner()
    if not inspect.isfunction(stated):
        return owner
    raise Misshapen(f"its class {owner.__name__} takes {listed(wanted)}", StopReason.UNCALLABLE)


def first_line(function: Function) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0]


def in_file(reference: str) -> InFile:
    """Read `FILE.py:FUNCTION`, or `FILE.py` if the function is to be found."""
    if reference.endswith(".py"):
        return InFile(existing(reference), "")
    file, colon, name = reference.rpartition(":")
    if not (colon and file and all(part.isidentifier() for part in name.split("."))):
        raise BadInput(f"{reference!r} should name a file and a function, like mine.py:solve")
    return InFile(existing(file), name)


@cache
def user_module(path: Path) -> ModuleType:
    """Import a user's file as `python FILE` would find things: its neighbours come first."""
    with contextlib.suppress(PermissionError):  # a confined submission cannot read the lessons
        separate_numba_cache()
    try:
        compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f", line {error.lineno}" if error.lineno else ""
        raise Unloadable(f"{path.name}{place}: this is not valid Python: {error.msg}") from None
    except (OSError, ValueError) as error:
        raise Unloadable(f"{path.name}: cannot be read as Python: {error}") from None
    _modules_at_first_load()
    sys.path.insert(0, str(path.parent))
    # Bytecode is matched to its source by size and whole seconds, so a quick edit could be missed.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return execute_file(USER_MODULE + path.stem, path)
    except EOFError as error:
        if stopped_in_a_demo(path, module := sys.modules[USER_MODULE + path.stem], error):
            setattr(module, _CUT_SHORT, True)
            return module
        raise
    finally:
        sys.dont_write_bytecode = before


def _functions_in(owner: Any) -> list[str]:
    home = owner.__name__ if isinstance(owner, ModuleType) else owner.__module__
    return [
        name
        for name in dir(owner)
        if not name.startswith("_")
        and callable(value := getattr(owner, name, None))
        and getattr(value, "__module__", None) == home
    ]
