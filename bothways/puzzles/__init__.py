"""Everything about one puzzle in one place.

Any module or folder here or in `exercises/` with a `PUZZLE` is a built-in puzzle. Its `check` is a
third statement of the rules, and shares no code with `models/` or `handwritten/`. It may also have
`FORMATS`, for the online judges that ask it.
"""

import importlib
import pkgutil
from collections.abc import Iterable
from types import ModuleType

from bothways.core.errors import unknown
from bothways.puzzles import exercises
from bothways.puzzles.common.format import Format


def names() -> list[str]:
    return [*classics(), *exercise_names()]


def classics() -> list[str]:
    """The puzzles that have a ladder of backtrackers, and pictures for a replay."""
    return _names_in(__path__)


def exercise_names() -> list[str]:
    return _names_in(exercises.__path__)


def resolve(name: str) -> str | None:
    """The built-in puzzle that goes by this name or alias."""
    if name in names():
        return name
    return next((each for each in names() if name in module_of(each).PUZZLE.wording.aliases), None)


def formats() -> dict[str, Format]:
    return {f.name: f for name in classics() for f in getattr(module_of(name), "FORMATS", ())}


def find_format(name: str) -> Format:
    if name.lower() not in formats():
        raise unknown("format", name, formats())
    return formats()[name.lower()]


def module_of(name: str) -> ModuleType:
    package = exercises.__name__ if name in exercise_names() else __name__
    return importlib.import_module(f"{package}.{name.replace('-', '_')}")


def _names_in(path: Iterable[str]) -> list[str]:
    found = (module.name for module in pkgutil.iter_modules(path))
    return [name.replace("_", "-") for name in found if name not in ("common", "exercises")]
