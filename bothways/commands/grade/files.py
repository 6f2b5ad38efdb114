"""Which files are a submission's own, which it may read besides, and which it may never read."""

import contextlib
import importlib.machinery
import inspect
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from bothways.commands.grade.answer_file import imported_by
from bothways.commands.grade.result import Submission
from bothways.core.errors import BadInput
from bothways.core.paths import LESSONS, PACKAGE
from bothways.core.puzzle import Puzzle
from bothways.solvers.loading import InFile

LARGEST_PARSED = 2**20  # bytes of a file whose imports are followed

_HALVES = ("handwritten", "models")
_SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime "
    "/dev/urandom /dev/zero /proc/self /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu"
)


class Files:
    def __init__(
        self, puzzles: Iterable[Puzzle], submissions: Iterable[Path], provided: Iterable[Path] = ()
    ) -> None:
        self._class = set(submissions)
        self._teachers = {file for puzzle in puzzles for file in _teachers_files(puzzle)}
        self._secrets = {file.read_bytes() for file in self._teachers}
        self._provided = {Path(file.name): file.read_bytes() for file in provided}
        for name in (name for name, code in self._provided.items() if code in self._secrets):
            raise BadInput(f"--provide {name} would give the class your solvers")
        self._class_folders = {folder for path in self._class for folder in path.parents}
        self.readable = _python_and_its_packages()
        roots = [path.resolve() for path in self.readable]
        self.hidden = [
            path
            for path in (*_lessons(), *self._teachers, *self._class)
            if any(path.is_relative_to(root) for root in roots)
        ]

    def is_anothers(self, name: str) -> bool:
        """Whether this name is only a link to a solver of the teacher's, or of ours."""
        if not os.path.islink(name := os.path.expanduser(name)):
            return False
        target = Path(name).resolve()
        return target in self._teachers or any(map(target.is_relative_to, _lessons()))

    def copies(self, submission: Submission) -> dict[Path, bytes]:
        """What its folder is to hold, by name. The answer comes first, and is always a .py file."""
        path, home = submission.path, submission.path.parent
        if submission.upload:
            own = {Path(name): code for name, code in submission.upload.code.items()}
        else:
            own = {file: file.read_bytes() for file in self._own(path)}
        beside = {p.relative_to(home): code for p, code in own.items() if p.is_relative_to(home)}
        helpers = {
            name.with_suffix(".py"): beside[name]
            for name in sorted(beside, key=lambda name: name.suffix)  # .py over .ipynb
            if not is_installed(Path(name.parts[0]).stem) and beside[name] not in self._secrets
        }
        answer = {Path(path.name).with_suffix(".py"): own[path]}
        return answer | helpers | self._provided | answer

    def _own(self, submission: Path) -> list[Path]:
        """The file, and those beside it that it imports, directly or through one another."""
        found = [submission]
        for file in found:
            for name in sorted(imported_by(head_of(file))):
                found += [p for p in self._module(submission.parent, name) if p not in found]
        return found

    def _module(self, folder: Path, name: str) -> Iterator[Path]:
        package = folder / name
        if is_installed(name):
            return
        inside = [] if package in self._class_folders else sorted(package.rglob("*.py"))
        for file in (folder / f"{name}.py", *inside):
            is_plain = os.path.isfile(file) and file == file.resolve()  # a link may lead anywhere
            if is_plain and file not in self._class:
                yield file


@cache
def is_installed(module: str) -> bool:
    """Whether Python or an installed package has a module of this name."""
    found = importlib.machinery.PathFinder.find_spec(module, [*map(str, _package_folders())])
    return module in (*sys.stdlib_module_names, "bothways") or bool(found and found.origin)


@cache
def _package_folders() -> list[Path]:
    """Not all of sys.path, which may hold the teacher's own folder."""
    usual = {*site.getsitepackages(), site.getusersitepackages()}
    folders = (entry for entry in sys.path if os.path.isabs(entry) and os.path.isdir(entry))
    extra = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [
        Path(folder)
        for folder in folders
        if folder in usual or (folder in extra and any(Path(folder).glob("*.dist-info")))
    ]


def _python_and_its_packages() -> list[Path]:
    python = (sys.executable, *map(sysconfig.get_path, ("stdlib", "platstdlib")))
    homes = (Path(sys.base_prefix, "lib"), Path(sys.prefix, "pyvenv.cfg"), PACKAGE)
    return [*map(Path, (*python, *_SYSTEM.split())), *homes, *_package_folders()]


@cache
def _lessons() -> list[Path]:
    """In every copy of bothways that is in reach, with what Numba has compiled from them."""
    others = Path(sys.base_prefix, "lib").glob("python*/*-packages/bothways")
    copies = {PACKAGE, *others, *(folder / "bothways" for folder in _package_folders())}
    sources = (home / half for home in (LESSONS, *copies) for half in _HALVES)
    compiled = (folder for home in copies for folder in home.glob("__pycache__/numba-*"))
    return [path.resolve() for path in (*sources, *compiled) if path.exists()]


def _teachers_files(puzzle: Puzzle) -> set[Path]:
    files = set[Path]()
    for source in (s.source for s in puzzle.solvers if isinstance(s.source, InFile)):
        files.add(source.path)
        with contextlib.suppress(TypeError):  # not every callable has a file
            files.add(Path(inspect.getfile(inspect.unwrap(source.load()))).resolve())
    return {file for file in files if file.is_file()}


def head_of(file: Path) -> bytes:
    """As much as is parsed. What is wrong with a file is reported when a worker loads it."""
    with contextlib.suppress(OSError), file.open("rb") as opened:
        return opened.read(LARGEST_PARSED)
    return b""
