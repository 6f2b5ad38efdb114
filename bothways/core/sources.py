"""Where a function lives, in a form that can be sent to a worker and loaded there."""

import ast
import contextlib
import importlib
import importlib.util
import inspect
import os
import sys
import sysconfig
import typing
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from bothways.core.demos import stopped_in_a_demo
from bothways.core.errors import BadInput, Misshapen, Unloadable, Unsupported, unknown
from bothways.core.hindrances import Obstacle
from bothways.core.installed import can_compile
from bothways.core.introspection import required_by
from bothways.core.phrases import listed
from bothways.core.version import __version__

Function = Callable[..., Any]

PACKAGE: Path = Path(__file__).resolve().parent.parent
LESSONS = PACKAGE if (PACKAGE / "handwritten").is_dir() else PACKAGE.parent
USER_MODULE = "_user_"  # starts the name of a module that we load from a user's file


class Source(Protocol):
    @property
    def family(self) -> object:
        """Sources of one family may share a worker."""

    def load(self) -> Function: ...

    def idea(self) -> str:
        """The first line of the function's docstring."""


@dataclass(frozen=True)
class Lesson:
    """A function of ours, such as `pruning` in `handwritten.queens`."""

    module: str
    function: str

    @property
    def family(self) -> str:
        return self.module.rpartition(".")[0]

    def load(self) -> Function:
        function: Function = getattr(lesson(self.module), self.function)
        return function

    def idea(self) -> str:
        """Read from the text, so as not to pay for the file's imports."""
        tree = ast.parse((LESSONS / f"{self.module.replace('.', '/')}.py").read_bytes())
        functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
        return (ast.get_docstring(functions[self.function]) or "").partition("\n")[0]


@dataclass(frozen=True)
class InFile:
    """A function in a user's file. `name` may be dotted, as in `Solution.solveNQueens`."""

    path: Path
    name: str

    @property
    def family(self) -> object:
        return self

    def load(self) -> Function:
        found: Any = user_module(self.path)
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
        """The next `load` runs the file again, so that its globals start afresh."""
        user_module.cache_clear()


def _instance_of(owner: type, method: str) -> Any:
    """Or the class itself, if the method needs no instance."""
    stated = inspect.getattr_static(owner, method, None)
    if not (wanted := required_by(owner)):
        return owner()
    if not inspect.isfunction(stated):
        return owner
    raise Misshapen(f"its class {owner.__name__} takes {listed(wanted)}", Obstacle.PARAMETERS)


def first_line(function: Function) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0]


@cache
def is_library(file: str) -> bool:
    """Whether this file is Python's, an installed package's or the driver's, and not a solver's."""
    homes = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    if file.startswith(tuple(str(LESSONS / half) + os.sep for half in ("models", "handwritten"))):
        return False
    return file.startswith(("<frozen", str(PACKAGE) + os.sep, *homes)) or "site-packages" in file


def in_file(reference: str) -> InFile:
    """Read `FILE.py:FUNCTION`."""
    file, colon, name = reference.rpartition(":")
    if not (colon and file and all(part.isidentifier() for part in name.split("."))):
        raise BadInput(f"{reference!r} should name a file and a function, like mine.py:solve")
    return InFile(existing(file), name)


def existing(file: str) -> Path:
    if not os.path.isfile(path := os.path.expanduser(file)):
        raise BadInput(f"{file}: {'this is a folder' if os.path.isdir(path) else 'no such file'}")
    return Path(path).resolve()


def lesson(module: str) -> ModuleType:
    """Import a lesson under one name, `bothways.models.queens`, wherever its file is."""
    half, compiled = module.partition(".")[0], module.startswith("handwritten.compiled")
    if compiled and not can_compile():
        raise Unsupported("it needs Numba, which is not installed")
    if f"bothways.{half}" not in sys.modules:
        _separate_numba_cache()
        _execute(f"bothways.{half}", LESSONS / half / "__init__.py")
    if compiled:
        _do_without_a_cache_if_need_be()
    return importlib.import_module(f"bothways.{module}")


@cache
def user_module(path: Path) -> ModuleType:
    """Import a user's file as `python FILE` would find things: its neighbours come first."""
    with contextlib.suppress(PermissionError):  # a confined submission cannot read the lessons
        _separate_numba_cache()
    try:
        compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f", line {error.lineno}" if error.lineno else ""
        raise Unloadable(f"{path.name}{place}: this is not valid Python: {error.msg}") from None
    except (OSError, ValueError) as error:
        raise Unloadable(f"{path.name}: cannot be read as Python: {error}") from None
    sys.path.insert(0, str(path.parent))
    # Bytecode is matched to its source by size and whole seconds, so a quick edit could be missed.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return _execute(USER_MODULE + path.stem, path)
    except EOFError as error:
        if stopped_in_a_demo(path, module := sys.modules[USER_MODULE + path.stem], error):
            return module
        raise
    finally:
        sys.dont_write_bytecode = before


def _execute(name: str, path: Path) -> ModuleType:
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    for alias in ("Dict", "List", "Optional", "Set", "Tuple"):  # LeetCode provides these unasked
        setattr(module, alias, getattr(typing, alias))
    # A checker may be written with `assert`, so -O does not apply.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True, optimize=0), vars(module))
    return module


@cache
def edition() -> str:
    """The version, and a digest of the compiled rungs, which a checkout may have edited."""
    files = sorted((LESSONS / "handwritten" / "compiled").glob("*.py"))
    digest = zlib.crc32(b"".join(file.read_bytes().replace(b"\r", b"") for file in files))
    return f"{__version__} {digest:08x}"


@cache
def _separate_numba_cache() -> None:
    """Give Numba a cache folder for this edition alone.

    Its cache records module names, so a lesson that is imported by hand must not share ours. And it
    would not notice a change to a file that a cached kernel imports.
    """
    base = os.environ.get("NUMBA_CACHE_DIR") or PACKAGE / "__pycache__"
    os.environ["NUMBA_CACHE_DIR"] = os.path.join(base, f"numba-{edition().split()[1]}")


@cache
def _do_without_a_cache_if_need_be() -> None:
    """Numba gives up if it has no folder to write to, or the disk is full. We would rather wait."""
    from numba.core import caching, dispatcher

    for owner, method in (
        (dispatcher.Dispatcher, "enable_caching"),
        (caching.Cache, "save_overload"),
    ):
        setattr(owner, method, _forgiving(getattr(owner, method)))


def _forgiving(method: Function) -> Function:
    def attempt(*arguments: Any) -> None:
        with contextlib.suppress(RuntimeError, OSError):
            method(*arguments)

    return attempt


def _functions_in(owner: Any) -> list[str]:
    home = owner.__name__ if isinstance(owner, ModuleType) else owner.__module__
    return [
        name
        for name in dir(owner)
        if not name.startswith("_")
        and callable(value := getattr(owner, name, None))
        and getattr(value, "__module__", None) == home
    ]


def is_file(word: str) -> bool:
    return (
        word.endswith((".py", ".pb", ".pbtxt")) or ".py:" in word or "/" in word or os.sep in word
    )
