"""Backends run a CpModel. This package is private.

A backend is one module here, named as on the command line, with one function:

    prepare(model, wanted, first) -> search

`wanted` lists the indices of the variables to report. `search(emit)` calls `emit` with their
values, once for each solution of the whole model, and returns the solver's own statistics. If the
model has an objective, only optimal solutions count. If `first` is set, one solution is enough.
`prepare` raises Unsupported for anything that it cannot translate. A backend that needs optional
modules lists them in `NEEDS`, and imports them no earlier than `prepare`. One that runs a program
gives its name in `PROGRAM`, and the way to get it in `ADVICE`.

`search(emit, monitor)` also tells a `Monitor` how the search for an optimum is going.

A backend that can do more than that says so in `CAPABILITIES = Capabilities(...)`. The arguments
must be literals, because they are read from the file's text, so as not to pay for its imports.

`minizinc:NAME` is a family of backends, one for each solver that the `minizinc` program has. The
folder `textbook/` is another, with a backend for each search and choice of options.

A backend that declares `takes_parameters` also has `with_parameters`, which gives a `prepare` for a
name such as `cpsat+num_workers=8`.
"""

import ast
import importlib
import importlib.util
import pkgutil
import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, Protocol

from bothways.backends.common.parameters import parameters_in, stem, time_limit
from bothways.backends.textbook import names as textbook
from bothways.core.capabilities import Capabilities
from bothways.core.errors import BadInput, brief, unknown
from bothways.core.paths import existing
from bothways.text.installing import require_extra

Emit = Callable[[tuple[int, ...]], None]


class Monitor:
    """Hears of the steps towards an optimum, one at a time. This base class ignores them."""

    def improved(self, values: tuple[int, ...]) -> None:
        """A solution that may not be optimal, as the values of the wanted variables."""

    def bounded(self, least: int) -> None:
        """In no solution is the sum `read_objective(model).minimise` less than this."""


UNMONITORED = Monitor()


class Search(Protocol):
    def __call__(self, emit: Emit, monitor: Monitor = UNMONITORED) -> dict[str, int]: ...


Prepare = Callable[[Any, Sequence[int], bool], Search]

DEFAULT = ("cpsat", "python-constraint")
MINIZINC = "minizinc:"


@cache
def names() -> tuple[str, ...]:
    modules = (m.name for m in pkgutil.iter_modules(__path__) if not m.ispkg)
    return tuple(dict.fromkeys([*DEFAULT, *(name.replace("_", "-") for name in modules)]))


@cache
def capabilities(name: str) -> Capabilities:
    """What a backend declares. This does not import it."""
    if textbook.is_textbook(name):
        return textbook.capabilities(name)
    if stem(name) in names():
        file = Path(__file__).with_name(f"{stem(name).replace('-', '_')}.py")
        for statement in ast.parse(file.read_bytes()).body:
            match statement:
                case ast.Assign([ast.Name("CAPABILITIES")], ast.Call(keywords=given)):
                    return Capabilities(**{str(k.arg): ast.literal_eval(k.value) for k in given})
    return Capabilities()


def needs(name: str) -> Sequence[str]:
    """The modules from the extra `solvers` that it needs. Such a backend is quick to import."""
    return () if stem(name) in DEFAULT else getattr(_module(name), "NEEDS", ())


def installed() -> list[str]:
    return [
        name
        for name in names()
        if all(map(importlib.util.find_spec, needs(name))) and not _lacks_program(name)
    ]


def choose(wanted: Sequence[str]) -> tuple[str, ...]:
    groups = (installed() if name == "all" else textbook.members(name) or [name] for name in wanted)
    chosen = [name for group in groups for name in group]
    for name in chosen:
        if textbook.is_textbook(name):
            for function in textbook.recipe(name).plugins.values():
                existing(function.rpartition(":")[0])
            continue
        if capabilities(name).takes_parameters:
            parameters_in(name)
            continue
        if name not in names() and not name.startswith(MINIZINC):
            _refuse(name)
        for module in needs(name):
            require_extra(module, "solvers", f"the backend {name}")
        if _lacks_program(name):
            program, advice = _module(name).PROGRAM, _module(name).ADVICE
            raise BadInput(f"the backend {brief(name)} needs the program {program}; {advice}")
        if name.startswith(MINIZINC):
            _module(name).find_solver(name.removeprefix(MINIZINC))
    return tuple(dict.fromkeys(chosen)) or DEFAULT


def _refuse(name: str) -> NoReturn:
    head, plus, _ = name.partition("+")
    if head in textbook.OPTIONS or head.partition("=")[0] in textbook.ROLES:
        raise BadInput(f"{head} is an option, and goes after a search, as in mac+{head}")
    if plus and head in names():
        raise BadInput(
            f"{head} takes no options; they are for a textbook search, as in mac+mrv, or for cpsat"
        )
    known = [*names(), *textbook.SEARCHES, f"{MINIZINC}NAME", textbook.GROUP, "all"]
    raise unknown("backend", head or name, known)


def own_time_limit(name: str, parameters: str | None) -> float | None:
    """The seconds after which it stops by itself, given its name and a script's parameters."""
    if not capabilities(name).takes_parameters:
        return None
    named = time_limit(parameters_in(name))
    return time_limit(parameters or "") if named is None else named


def load(
    name: str, parameters: str | None = None, plugins: Mapping[str, Any] | None = None
) -> Prepare:
    """`parameters` are those of a user's model, which may be empty. A puzzle's model has None.

    `plugins` are the user's functions that its name asks for, which the caller has loaded.
    """
    if capabilities(name).takes_parameters:
        configured: Prepare = _module(stem(name)).with_parameters(parameters_in(name), parameters)
        return configured
    if textbook.is_textbook(name):
        return partial(_module("textbook.solving").prepare, textbook.recipe(name), plugins or {})
    for module in needs(name):
        importlib.import_module(module)
    backend, solver = _module(name), name.removeprefix(MINIZINC)
    prepare: Prepare = backend.prepare if solver == name else backend.through_minizinc(solver)
    return prepare


def _lacks_program(name: str) -> bool:
    program = None if name in DEFAULT else getattr(_module(name), "PROGRAM", None)
    return program is not None and not shutil.which(program)


def _module(name: str) -> ModuleType:
    if name.startswith(MINIZINC):
        name = "common.through_minizinc"
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
