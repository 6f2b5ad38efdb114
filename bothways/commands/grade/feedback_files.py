"""Where feedback and handouts go. `grade` replaces only what it wrote, and nobody has edited."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

from bothways.commands.grade.result import Submission
from bothways.core.errors import BadInput
from bothways.text.output import writable, write

LONGEST_NAME = 60  # characters, each of which may take four bytes
HANDOUT = "selftest.txt"

_SEAL = "Written by bothways grade, which replaces this file only if it is unedited: "
_COMMENTS = {".md": ("\n<!-- ", " -->\n"), ".txt": ("\n# ", "\n")}


def feedback_paths(
    name: str, submissions: Sequence[Submission], inputs: Sequence[str | Path]
) -> dict[Submission, Path]:
    """Make the folder, and refuse before the marking if any page could not be written."""
    folder = _made(name, "--feedback")
    paths = {}
    for submission, file in file_names(submissions).items():
        path = writable(str(folder / file), "--feedback", (".md",), [*inputs, submission.path])
        _require_replaceable(path)
        paths[submission] = path
    return paths


def file_names(submissions: Sequence[Submission]) -> dict[Submission, str]:
    """ann/solver.py and bob/solver.py get ann-solver.md and bob-solver.md. No two are alike."""
    paths = {each: Path(os.path.abspath(each.name)) for each in submissions if _is_a_file(each)}
    levels = zip(*(path.parent.parts for path in paths.values()))
    shared = len([*takewhile(lambda level: len({*level}) == 1, levels)])
    names, taken, times = {}, set[str](), Counter(paths.values())
    for submission in submissions:
        words = [submission.name]
        if path := paths.get(submission):
            function = [submission.function] if times[path] > 1 else []
            words = [*path.with_suffix("").parts[shared:], *function]
        name = stem = re.sub(r"[^\w.-]", "_", normalize("NFC", "-".join(words)))[:LONGEST_NAME]
        copies = 1
        while name.casefold() in taken:
            name = f"{stem}-{(copies := copies + 1)}"
        taken.add(name.casefold())
        names[submission] = f"{name}.md"
    return names


def _is_a_file(submission: Submission) -> bool:
    return not submission.upload or submission.name.lower().endswith((".py", ".ipynb"))


def handout_path(name: str, inputs: Sequence[str | Path]) -> Path:
    """The same for the handout's one file."""
    path = writable(str(_made(name, "--handout") / HANDOUT), "--handout", (".txt",), inputs)
    _require_replaceable(path)
    return path


def write_sealed(path: Path, text: str) -> None:
    _require_replaceable(path)  # again, for someone may have edited it during the marking
    write(path, _sealed(path, text.encode()))


def _made(name: str, option: str) -> Path:
    if not name:
        raise BadInput(f"{option} cannot be empty")
    folder = Path(os.path.expanduser(name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{option} {name}: cannot make this folder: {error.strerror}") from None
    return folder


def _sealed(path: Path, content: bytes) -> bytes:
    opening, closing = _COMMENTS[path.suffix]
    return content + f"{opening}{_SEAL}{hashlib.sha256(content).hexdigest()[:16]}{closing}".encode()


def _require_replaceable(path: Path) -> None:
    if not os.path.lexists(path):
        return
    content = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    seal = (_COMMENTS[path.suffix][0] + _SEAL).encode()
    if content != _sealed(path, content.rpartition(seal)[0]):
        raise BadInput(
            f"grade would replace {path}, which has been edited or which it did not write; "
            "move it, or name another folder"
        )
