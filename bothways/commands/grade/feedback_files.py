"""Where `grade --feedback` writes. It replaces only what it wrote itself, and nobody has edited."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from bothways.commands.grade.feedback import file_names
from bothways.commands.grade.result import Submission
from bothways.core.errors import BadInput
from bothways.text.output import writable, write

_SEAL = b"\n<!-- Written by bothways grade, which replaces this file only if it is unedited: "


def feedback_paths(
    name: str, submissions: Sequence[Submission], inputs: Sequence[str | Path]
) -> dict[Submission, Path]:
    """Make the folder, and refuse before the marking if any page could not be written."""
    if not name:
        raise BadInput("--feedback cannot be empty")
    folder = Path(os.path.expanduser(name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"--feedback {name}: cannot make this folder: {error.strerror}") from None
    paths = {}
    for submission, file in file_names(submissions).items():
        path = writable(str(folder / file), "--feedback", (".md",), [*inputs, submission.path])
        _require_replaceable(path)
        paths[submission] = path
    return paths


def write_feedback(path: Path, page: str) -> None:
    _require_replaceable(path)  # again, for someone may have edited it during the marking
    write(path, _sealed(page.encode()))


def _sealed(page: bytes) -> bytes:
    return page + _SEAL + hashlib.sha256(page).hexdigest()[:16].encode() + b" -->\n"


def _require_replaceable(path: Path) -> None:
    if not os.path.lexists(path):
        return
    content = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    if content != _sealed(content.rpartition(_SEAL)[0]):
        raise BadInput(
            f"--feedback would replace {path}, which has been edited or is not feedback; "
            "move it, or name another folder"
        )
