"""Everything about one puzzle in one place.

Any module or folder here with a `PUZZLE` is a built-in puzzle. Its `check` is a third statement of
the rules, and shares no code with `models/` or `handwritten/`. It may also have `FORMATS`, for the
online judges that ask it.
"""

import importlib
import pkgutil
from types import ModuleType

from bothways.core.errors import unknown
from bothways.puzzles.common.format import Format


def names() -> list[str]:
    return [m.name for m in pkgutil.iter_modules(__path__) if m.name != "common"]


def resolve(name: str) -> str | None:
    """The built-in puzzle that goes by this name or alias."""
    if name in names():
        return name
    return next((each for each in names() if name in module_of(each).PUZZLE.wording.aliases), None)


def formats() -> dict[str, Format]:
    return {f.name: f for name in names() for f in getattr(module_of(name), "FORMATS", ())}


def find_format(name: str) -> Format:
    if name.lower() not in formats():
        raise unknown("format", name, formats())
    return formats()[name.lower()]


def module_of(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")
