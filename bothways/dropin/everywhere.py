"""Put every solve of a whole program on one backend."""

import contextlib
import multiprocessing.spawn
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest import mock

from bothways.dropin.python_constraint import solve_problem_on
from bothways.dropin.solving import solve_on
from bothways.model.capture.intercept import SolveCall, intercepted

_patches = contextlib.ExitStack()  # never closed, since threads and exit handlers may still solve


def install(backend: str) -> None:
    """For the rest of this process's life, and in those that it starts with `multiprocessing`."""
    _patches.enter_context(intercepted(partial(_solve, backend)))
    usual = multiprocessing.spawn.get_preparation_data

    def preparation_data(name: str) -> dict[str, Any]:
        return usual(name) | {"bothways": _Installer(backend)}

    mock.patch.object(multiprocessing.spawn, "get_preparation_data", preparation_data).start()


def _solve(backend: str, call: SolveCall) -> Any:
    return (solve_on if call.solver else solve_problem_on)(backend, call)


@dataclass(frozen=True)
class _Installer:
    """A spawned process unpickles this before it imports the script, and so runs `install`."""

    backend: str

    def __reduce__(self) -> tuple[Any, ...]:
        return install, (self.backend,)
