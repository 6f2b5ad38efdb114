"""Let a user's solver hand its functions to processes that it starts with `multiprocessing`.

That library sends a function by name. A spawned process cannot look up the names under which we
load a user's file, and a function that came by value, as from a notebook, has no name here at all.
"""

import pickle
import sys
from functools import reduce
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from types import FunctionType
from typing import Any

from bothways.core.paths import USER_MODULE
from bothways.solvers.loading import user_module


def allow_subprocesses() -> None:
    ForkingPickler.reducer_override = _reduced  # type: ignore[method-assign, assignment]


def _reduced(_: ForkingPickler, value: Any) -> Any:
    if not isinstance(value, FunctionType | type) or "<" in value.__qualname__:
        return NotImplemented  # a lambda or an inner function fails, as it would without us
    module = sys.modules.get(value.__module__)
    if value.__module__.startswith(USER_MODULE) and module and module.__file__:
        return _in_file, (Path(module.__file__), value.__qualname__)
    if value.__module__ == "builtins" or _attribute(module, value.__qualname__) is value:
        return NotImplemented
    from bothways.solvers.pickling import dumps

    return pickle.loads, (dumps(value),)


def _in_file(path: Path, name: str) -> Any:
    return _attribute(user_module(path), name)


def _attribute(module: object, name: str) -> Any:
    return reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)
