"""Keep the code in this process from changing any file, for as long as the process lives.

Python's file functions are redirected to an overlay. An audit hook refuses any change that goes
round them, and any other program, since that would not see the overlay. Compiled code may go round
both, and only Linux can then stop it.
"""

import contextlib
import errno
import functools
import glob
import importlib
import inspect
import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit
from urllib.request import url2pathname

from bothways.core.errors import brief
from bothways.core.paths import is_library
from bothways.core.sources import Function
from bothways.core.tracebacks import is_driver
from bothways.model.capture.overlay import Overlay
from bothways.model.capture.refusals import announced
from bothways.process import confinement

Redirect = Callable[[str], Any]  # from a path to the one that is used in its place

RULE = "bothways lets a script change no file"

_WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGES = {  # audit events, and how many of their first arguments are paths that they change
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.utime"), 1),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "os.setxattr", "os.removexattr"), 1),
}
_STARTS = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "_winapi.CreateProcess"),
}


def protect(scratch: str, is_model: bool = True) -> None:
    """Any other script may start processes, provided that the system holds them to the rule."""
    overlay = Overlay(Path(scratch).resolve())
    (temporary := overlay.scratch / "temporary").mkdir()
    tempfile.tempdir = os.environ["TMPDIR"] = str(temporary)
    sys.dont_write_bytecode = True
    if is_enforced := not confinement.why_unavailable():
        locks = filter(Path.exists, [Path("/dev/shm")])  # those of `multiprocessing`
        confinement.limit_files([Path("/")], [overlay.scratch, Path(os.devnull), *locks])
    if is_model:
        from ortools.sat.python import cp_model

        cp_model.CpModel.export_to_file = _redirected(  # type: ignore[method-assign]
            overlay, cp_model.CpModel.export_to_file, self=None, file=overlay.writing
        )
    _replace_everywhere(dict(_replacements(overlay)))
    if is_model or not is_enforced:
        _forbid_processes()
    # One of shutil's two ways to remove a tree goes by descriptors, which cannot be redirected.
    vars(shutil).update(_use_fd_functions=False, _rmtree_impl=vars(shutil)["_rmtree_unsafe"])
    sys.addaudithook(functools.partial(_audit, overlay))


def _replacements(overlay: Overlay) -> Iterator[tuple[Function, Function]]:
    reading, writing, moving = overlay.reading, overlay.writing, overlay.moving
    for owner, names, paths in (
        (os, "stat lstat access chdir listxattr getxattr", {"path": reading}),
        (os.path, "exists lexists isfile isdir", {"path": reading}),  # compiled, on Windows
        (os, "mkdir truncate utime chmod chown chflags setxattr", {"path": writing}),
        (os, "remove unlink rmdir", {"path": moving}),
        (os, "rename replace", {"src": moving, "dst": moving}),
        (sys.modules.get("_winapi"), "CopyFile2", {"source": reading, "target": writing}),
    ):
        for name in names.split():
            if function := getattr(owner, name, None):
                yield function, _redirected(overlay, function, **paths)
    yield from _openers(overlay)
    yield from _listers(overlay)
    system = os.system
    yield system, lambda command: 0 if command in ("clear", "cls") else system(command)


def _forbid_processes() -> None:
    if posix := sys.modules.get("_posixsubprocess"):  # `spawn` calls this, with no audit event
        _replace_everywhere({posix.fork_exec: _no_process})
    sys.addaudithook(lambda event, _: _no_process() if event in _STARTS else None)


def _openers(overlay: Overlay) -> Iterator[tuple[Function, Function]]:
    def either(function: Function, path: str, how: str, writes: Function) -> Function:
        reader = _redirected(overlay, function, **{path: overlay.reading})
        writer = _redirected(overlay, function, **{path: overlay.writing})

        def call(*arguments: Any, **named: Any) -> Any:
            mode = arguments[1] if len(arguments) > 1 else named.get(how)
            return (writer if mode and writes(mode) else reader)(*arguments, **named)

        return functools.partial(call)

    def with_parts(endings: str, path: str) -> Any:
        """A database may keep some of its data in files beside it."""
        for ending in endings.split():
            overlay.writing(path + ending)
        return overlay.writing(path)

    def database(name: str) -> Any:
        if not (path := _database_file(name)):
            return name
        copy = Path(with_parts("-wal -journal", path))
        return copy if path == name else f"{copy.as_uri()}?{urlsplit(name).query}"

    yield io.open, either(io.open, "file", "mode", lambda mode: set(mode) & set("wax+"))
    yield os.open, either(os.open, "path", "flags", lambda flags: flags & _WRITES)
    yield sqlite3.connect, _redirected(overlay, sqlite3.connect, database=database)
    for module in ("_dbm", "_gdbm"):  # `shelve` uses one of these, where it is there
        with contextlib.suppress(ImportError):
            opener = importlib.import_module(module).open
            copies = functools.partial(with_parts, ".db .dir .pag")
            yield opener, _redirected(overlay, opener, filename=copies)


def _database_file(name: Any) -> str | None:
    text = os.fsdecode(name)
    path = url2pathname(urlsplit(text).path) if text.startswith("file:") else text
    return None if path in ("", ":memory:") or "mode=memory" in text else path


def _listers(overlay: Overlay) -> Iterator[tuple[Function, Function]]:
    scan = _redirected(overlay, os.scandir, path=overlay.reading)

    def scandir(path: Any = ".") -> Any:
        if overlay.is_working or not _is_path(path):
            return scan(path)
        with overlay.working():
            entries = overlay.entries(os.fsdecode(path), scan)
        return scan(path) if entries is None else _Listing(entries)

    def listdir(path: Any = ".") -> list[Any]:
        with scandir(path) as entries:
            as_given = os.fsencode if isinstance(path, bytes) else os.fsdecode
            return [as_given(each.name) for each in entries]

    yield from ((os.scandir, functools.partial(scandir)), (os.listdir, functools.partial(listdir)))


class _Listing(contextlib.AbstractContextManager[Any], Iterator[Any]):
    """What `os.scandir` returns."""

    def __init__(self, entries: list[Any]) -> None:
        self._entries = iter(entries)

    def __next__(self) -> Any:
        return next(self._entries)

    def __exit__(self, *_: object) -> None:
        pass

    close = __exit__


def _redirected(overlay: Overlay, function: Function, /, **paths: Redirect | None) -> Any:
    """`paths` are the function's first parameters, in order."""

    def redirected(redirect: Redirect | None, path: Any) -> Any:
        if not redirect or not _is_path(path):
            return path
        try:
            with overlay.working():
                other = redirect(text := os.fsdecode(path))
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                _refuse(f"writes to {brief(path)}, and the temporary folder has no room for a copy")
            raise
        except RuntimeError as error:  # such as links that go round in a circle
            _refuse(f"uses {brief(path)}, which cannot be copied: {error}")
        if other == text:
            return path
        return os.fsencode(other) if isinstance(os.fspath(path), bytes) else os.fspath(other)

    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        by_descriptor = any(key.endswith("dir_fd") and named[key] is not None for key in named)
        if not overlay.is_working and not by_descriptor:
            arguments = (*map(redirected, paths.values(), arguments), *arguments[len(paths) :])
            named = {key: redirected(paths.get(key), value) for key, value in named.items()}
        return function(*arguments, **named)

    # A compiled function does not become a method when a class holds it, and nor does a partial.
    return call if inspect.isfunction(function) else functools.partial(call)


def _replace_everywhere(replacements: dict[Function, Function]) -> None:
    """Modules that are already loaded may hold a function under any name, as `tarfile` does."""
    by_id = {id(old): new for old, new in replacements.items()}
    for names in map(vars, filter(inspect.ismodule, list(sys.modules.values()))):
        names.update({name: by_id[id(old)] for name, old in names.items() if id(old) in by_id})
    for owner in filter(inspect.isclass, vars(glob).values()):  # pathlib's, in Python 3.13
        for name, old in list(vars(owner).items()):
            if isinstance(old, staticmethod) and id(old.__func__) in by_id:
                setattr(owner, name, staticmethod(by_id[id(old.__func__)]))


def _is_path(value: object) -> bool:
    return isinstance(value, str | bytes | os.PathLike) and bool(os.fspath(value))


def _audit(overlay: Overlay, event: str, arguments: tuple[Any, ...]) -> None:
    if (event not in _CHANGES and event not in ("open", "sqlite3.connect")) or overlay.is_working:
        return
    paths = arguments[: _CHANGES.get(event, 1)]
    if event == "sqlite3.connect":
        paths = (_database_file(paths[0]),)
    for path in filter(_is_path, paths):
        with overlay.working():
            if event == "open" and not arguments[2] & _WRITES:
                is_safe = not overlay.is_stale(path)
            else:
                real = Path(os.fsdecode(os.path.realpath(path)))
                is_copy = os.path.isabs(path) and real.is_relative_to(overlay.scratch)
                is_safe = is_copy or (event == "open" and overlay.is_device(path))
        if not is_safe:
            _refuse(f"uses {brief(path)} in a way that cannot be redirected to a copy ({event})")


def _no_process(*_: object) -> None:
    """A library that only looks round, as `platform` does, manages without an answer."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(inspect.currentframe()))
    caller = next(file for file in files if not is_driver(file) and file != subprocess.__file__)
    if is_library(caller) and "multiprocessing" not in caller and "concurrent" not in caller:
        raise PermissionError(f"{RULE}, and another process could")
    _refuse("starts another process, which could; do that step first")


def _refuse(what: str) -> NoReturn:
    raise announced(PermissionError(f"{RULE}, and this one {what}"))
