"""Write an output file whole or not at all, and never over an input."""

import contextlib
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from bothways.core.errors import BadInput
from bothways.text.phrases import listed


def writable(name: str, option: str, endings: Sequence[str], inputs: Iterable[str | Path]) -> Path:
    """Refuse a hopeless name before the work and not after it. Among the inputs, `-` is stdin."""
    path = Path(os.path.expanduser(name))
    if path.suffix.lower() not in endings:
        raise BadInput(f"{option} {name}: the name must end in {listed(endings, 'or')}")
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        raise BadInput(f"{option} {name}: cannot write there; is {folder} a folder of yours?")
    for given in inputs:
        with contextlib.suppress(OSError):
            if os.path.samestat(os.stat(path), os.stat(0 if given == "-" else given)):
                raise BadInput(f"{option} {name}: this is also an input, so name another file")
    return path


def write(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # a symlink stays one
    draft = target.with_name(f".bothways-{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(content)
            return
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
