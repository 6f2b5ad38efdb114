"""One record per puzzle. This package is private.

Any module here with a `RECORD` is a puzzle. Its `check` is a third statement of the rules, and
shares no code with `models/` or `handwritten/`.
"""

import importlib
import pkgutil

from bothways._errors import unknown
from bothways._record import Record


def names() -> list[str]:
    return [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]


def find(name: str) -> Record:
    if name not in names():
        raise unknown("puzzle", name, names())
    record: Record = importlib.import_module(f"{__name__}.{name}").RECORD
    return record
