"""Read folders and zips alike, as trees of files. Nothing is unpacked onto the disk."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from bothways.commands.grade.result import Upload
from bothways.core.errors import BadInput, brief
from bothways.formats.notebooks import as_modules

MB = 2**20
LARGEST_CLASS = 2000 * MB  # unpacked
LARGEST_UPLOAD = 200 * MB  # one student's code, notebooks and zips, unpacked
LARGEST_CODE = 2 * MB  # one student's Python
MOST_ENTRIES = 100_000
DEEPEST = 3  # zips within zips
CODE = (".py", ".ipynb")

_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    size: int = 0
    read: Callable[[], bytes] | None = None  # None for a folder, or a link, which may lead anywhere
    is_folder: bool = False


Tree = Mapping[PurePosixPath, File]
REPOSITORY = PurePosixPath(".git")  # listed, though what is in it is not


def in_folder(folder: Path, apart: Collection[Path] = ()) -> Tree:
    """Everything under it but clutter, and the paths that are to be kept apart."""
    tree, folders = {}, [folder]
    for each in folders:
        for path in sorted(each.iterdir()):
            inside, status = PurePosixPath(path.relative_to(folder).as_posix()), path.lstat()
            if path in apart or _is_clutter(inside):
                continue
            is_plain, is_folder = stat.S_ISREG(status.st_mode), stat.S_ISDIR(status.st_mode)
            tree[inside] = File(status.st_size, path.read_bytes if is_plain else None, is_folder)
            if is_folder and path.name != REPOSITORY.name:
                folders.append(path)
        if len(tree) > MOST_ENTRIES:
            raise BadInput(f"{folder} has more than {MOST_ENTRIES:,} files")
    return tree


def in_zip(name: str, archive: zipfile.ZipFile, largest: int) -> Tree:
    """Its index is enough to refuse it, since `zipfile` holds a file to its stated size."""
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise BadInput(f"{name} is too large: it has more than {MOST_ENTRIES:,} files")
    if sum(entry.file_size for entry in entries) > largest:
        raise BadInput(f"{name} is too large: it unpacks to more than {largest // MB:,} MB")
    tree = {}
    for entry in entries:
        path = PurePosixPath(entry.filename.replace("\\", "/"))
        if ".." in path.parts or path.root or any(PureWindowsPath(p).drive for p in path.parts):
            raise BadInput(f"{name} has a path that leads out of it: {brief(entry.filename)}")
        if path.parts and not _is_clutter(path):
            is_folder = entry.filename.endswith(("/", "\\"))
            is_plain = not is_folder and not stat.S_ISLNK(entry.external_attr >> 16)
            read = partial(archive.read, entry) if is_plain else None
            tree[path] = File(entry.file_size, read, is_folder)
    return tree


def opened_zip(name: str, source: Path | bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _UNREADABLE as error:
        raise BadInput(f"{name} cannot be opened as a zip: {error}") from None


def _is_clutter(path: PurePosixPath) -> bool:
    parts = path.parts[:-1] if path.name == REPOSITORY.name else path.parts
    return any(part.startswith(".") or part in _CLUTTER for part in parts)


def upload(tree: Tree) -> Upload:
    """One student's files. What is wrong with them is her trouble, and not the class's."""
    code, others, room = dict[PurePosixPath, bytes](), list[str](), LARGEST_UPLOAD
    files, refusal = [(path, file, 0) for path, file in tree.items()], ""
    for path, file, depth in files:
        suffix = path.suffix.lower()
        if not file.read or suffix not in (*CODE, ".zip"):
            others += [] if file.is_folder or path.name == REPOSITORY.name else [str(path)]
            continue
        if (room := room - file.size) < 0 or depth > DEEPEST or len(files) > MOST_ENTRIES:
            return Upload({}, refusal=f"the upload is too large to unpack, at {path}")
        try:
            content = _content(path, file.read)
            if suffix == ".zip":
                inner = in_zip(str(path), opened_zip(str(path), content), LARGEST_UPLOAD)
                files += [(path.with_suffix("") / p, f, depth + 1) for p, f in inner.items()]
            else:
                code.update(_modules(path, content))
        except BadInput as why:
            refusal = refusal or str(why)
        if sum(map(len, code.values())) > LARGEST_CODE:
            return Upload({}, refusal=f"the upload has more than {LARGEST_CODE // MB} MB of Python")
    return Upload(code, tuple(others), refusal)


def _content(path: PurePosixPath, read: Callable[[], bytes]) -> bytes:
    try:
        return read()
    except _UNREADABLE as error:
        reason = error.strerror if isinstance(error, OSError) else "it is damaged or encrypted"
        raise BadInput(f"{path} cannot be read: {reason}") from None


def _modules(path: PurePosixPath, content: bytes) -> dict[PurePosixPath, bytes]:
    """The Python in this file."""
    if any(len(os.fsencode(part)) > 250 for part in path.parts) or len(str(path)) > 1000:
        raise BadInput(f"the name {brief(str(path))} is too long")
    if path.suffix.lower() == ".py":
        return {path.with_suffix(".py"): content}
    try:
        sources = as_modules(path.name, content)
    except (RecursionError, MemoryError):
        raise BadInput(f"{path} is too deeply nested to read") from None
    return {path.with_name(name): text.encode(errors="replace") for name, text in sources.items()}
