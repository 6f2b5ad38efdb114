"""A copy-on-write view of the file system, so that a user's script changes no file.

The first time that the script changes a path, the path is copied to a scratch folder. From then on
Python's file functions are redirected to the copy. Nothing is ever copied back, so it does not
matter how the process ends. `read_only.py` refuses whatever gets past the redirection.
"""

import contextlib
import errno
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bothways.core.sources import Function


class Overlay:
    """Each of `reading`, `writing` and `moving` gives the path to use in its place."""

    def __init__(self, scratch: Path) -> None:
        self.scratch, self._mirror = scratch, scratch / "files"
        self._copied: set[Path] = set()  # at and below these, only the mirror counts
        self._lock, self._holder = threading.RLock(), 0

    @property
    def is_working(self) -> bool:
        """Whether the present call of a file function is the overlay's own."""
        return self._holder == threading.get_ident()

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        with self._lock:
            before, self._holder = self._holder, threading.get_ident()
            try:
                yield
            finally:
                self._holder = before

    def reading(self, path: str) -> str | Path:
        if not self._copied or not (real := self._real(path)):
            return path
        if self._is_copied(real):
            return self._copy_of(real)
        return real if Path(os.path.abspath(path)).is_relative_to(self._mirror) else path

    def writing(self, path: str) -> str | Path:
        if self.is_device(path) or not (real := self._real(path)):
            return path
        if real.is_dir() and not self._is_copied(real):  # it stays, and so do the files in it
            self._copy_of(real).mkdir(parents=True, exist_ok=True)
            return self._copy_of(real)
        return self._copy(real, path)

    def moving(self, path: str) -> str | Path:
        """For a name that is taken away or replaced. If it is a link, its target is not meant."""
        folder, name = os.path.split(os.path.abspath(path))
        real = self._real(folder)
        return self._copy(real / name, path) if real else path

    def is_device(self, path: Any) -> bool:
        return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))

    def is_stale(self, path: Any) -> bool:
        """Whether this is the original of something that the script has changed."""
        return bool(self._copied) and self._is_copied(Path(os.fsdecode(os.path.realpath(path))))

    def entries(self, path: str, scandir: Function) -> list[os.DirEntry[Any]] | None:
        """What is in a folder in which the script has changed something, and otherwise None."""
        real = self._real(path) if self._copied else None
        if not real or self._is_copied(real) or not self._copy_of(real).is_dir():
            return None
        with scandir(self.reading(path)) as old, scandir(self._copy_of(real)) as new:
            kept = [each for each in old if real / each.name not in self._copied]
            return kept + [each for each in new if real / each.name in self._copied]

    def _real(self, path: str) -> Path | None:
        """The place that the script means, or None for one of its own temporary files."""
        real = Path(os.path.realpath(path))
        if real.is_relative_to(self._mirror) and real != self._mirror:
            anchor, *parts = real.relative_to(self._mirror).parts
            return Path(bytes.fromhex(anchor).decode(), *parts)
        return None if real.is_relative_to(self.scratch) else real

    def _copy_of(self, real: Path) -> Path:
        return self._mirror.joinpath(real.anchor.encode().hex(), *real.parts[1:])

    def _is_copied(self, real: Path) -> bool:
        return real in self._copied or not self._copied.isdisjoint(real.parents)

    def _copy(self, real: Path, given: str) -> Path:
        if not self._is_copied(real):
            if not real.parent.is_dir():
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), given)
            self._fill(real)
            self._copied.add(real)
            sys.path_importer_cache.pop(str(real.parent), None)  # it may be a new module
        return self._copy_of(real)

    def _fill(self, real: Path) -> None:
        """Copy what is there, except for the parts that already have a copy."""
        copy = self._copy_of(real)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if real.is_file():
            shutil.copy2(real, copy)
        elif real.is_dir():
            copy.mkdir(exist_ok=True)
            for part in set(real.iterdir()) - self._copied:
                self._fill(part)
