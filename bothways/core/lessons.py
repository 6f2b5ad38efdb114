"""The functions in `models/` and `handwritten/`, under one name in a checkout and in a wheel.

The name must be the same in both, because Numba's cache records it.
"""

import ast
import contextlib
import importlib
import importlib.util
import os
import sys
import typing
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from bothways.core.errors import Unsupported
from bothways.core.installed import can_compile
from bothways.core.paths import LESSONS, PACKAGE
from bothways.core.sources import Function
from bothways.core.version import __version__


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


def lesson(module: str) -> ModuleType:
    """Import a lesson under one name, `bothways.models.queens`, wherever its file is."""
    half, compiled = module.partition(".")[0], module.startswith("handwritten.compiled")
    if compiled and not can_compile():
        raise Unsupported("it needs Numba, which is not installed")
    if f"bothways.{half}" not in sys.modules:
        separate_numba_cache()
        execute_file(f"bothways.{half}", LESSONS / half / "__init__.py")
    if compiled:
        _do_without_a_cache_if_need_be()
    return importlib.import_module(f"bothways.{module}")


def execute_file(name: str, path: Path) -> ModuleType:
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
def separate_numba_cache() -> None:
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
