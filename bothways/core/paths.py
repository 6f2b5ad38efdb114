"""Where bothways and its lessons are, and which files are somebody else's."""

import os
import sysconfig
from functools import cache
from pathlib import Path

from bothways.core.errors import BadInput

PACKAGE: Path = Path(__file__).resolve().parent.parent


LESSONS = PACKAGE if (PACKAGE / "handwritten").is_dir() else PACKAGE.parent


USER_MODULE = "_user_"  # starts the name of a module that we load from a user's file


@cache
def is_library(file: str) -> bool:
    """Whether this file is Python's, an installed package's or the driver's, and not a solver's."""
    homes = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    if file.startswith(tuple(str(LESSONS / half) + os.sep for half in ("models", "handwritten"))):
        return False
    return file.startswith(("<frozen", str(PACKAGE) + os.sep, *homes)) or "site-packages" in file


def existing(file: str) -> Path:
    if not os.path.isfile(path := os.path.expanduser(file)):
        raise BadInput(f"{file}: {'this is a folder' if os.path.isdir(path) else 'no such file'}")
    return Path(path).resolve()


def is_file(word: str) -> bool:
    return (
        word.endswith((".py", ".pb", ".pbtxt")) or ".py:" in word or "/" in word or os.sep in word
    )
