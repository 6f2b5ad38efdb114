"""`compare.py run SCRIPT --backend B [-- ARGUMENTS]`: the whole script, on another backend."""

import os
import sys
import traceback
from typing import NoReturn

from bothways.commands.common.failure import INTERRUPTED
from bothways.commands.run.options import from_words
from bothways.commands.run.work import run
from bothways.core.errors import BadInput
from bothways.core.paths import is_library


def main(words: list[str]) -> NoReturn:
    """Exit as Python would after the script. What the backend cannot do is bad input."""
    error = run(from_words(words)).error
    if error is None or isinstance(error, SystemExit):
        raise error or SystemExit
    if isinstance(error, BadInput):
        raise BadInput(f"{_place(error)}{error}", error.details)
    sys.excepthook(type(error), error, error.__traceback__)
    sys.exit(INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1)


def _place(error: BaseException) -> str:
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not is_library(frame.filename):
            return f"{os.path.basename(frame.filename)}, line {frame.lineno}: "
    return ""
