"""Backends run a CpModel. This package is private.

A backend is one module here, named as on the command line, with one function:

    prepare(model, wanted, first) -> search

`wanted` lists the indices of the variables to report. `search(emit)` calls `emit` with their
values, once for each solution of the whole model, and returns the solver's own statistics. If the
model has an objective, only optimal solutions count. If `first` is set, one solution is enough.
`prepare` raises Unsupported for anything that it cannot translate.
"""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from typing import Any

from bothways._errors import unknown

Emit = Callable[[tuple[int, ...]], None]
Search = Callable[[Emit], dict[str, int]]
Prepare = Callable[[Any, Sequence[int], bool], Search]

DEFAULT = ("cpsat", "python-constraint")


def names() -> list[str]:
    modules = (m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))
    return list(dict.fromkeys([*DEFAULT, *(name.replace("_", "-") for name in modules)]))


def choose(wanted: Sequence[str]) -> tuple[str, ...]:
    for name in wanted:
        if name not in names():
            raise unknown("backend", name, names())
    return tuple(dict.fromkeys(wanted)) or DEFAULT


def load(name: str) -> Prepare:
    prepare: Prepare = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").prepare
    return prepare
