"""Import what the runs will need, before any of them is timed."""

import contextlib
import gc
import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from bothways import backends
from bothways.core.installed import can_compile
from bothways.core.lessons import Lesson, lesson
from bothways.core.sources import Source
from bothways.process.messages import Message, Send
from bothways.solvers.adapter import Adapter, Returns
from bothways.solvers.loading import user_module
from bothways.solvers.submission import Submitted

Need = tuple[Source | None, str | None]  # a solver of ours, and the backend if it is a model


@dataclass(frozen=True)
class Compiling(Message):
    """Numba has nothing in its cache, so this will take a while."""


def load_ahead(send: Send, needs: Sequence[Need]) -> list[float]:
    """The seconds for each. Whatever fails here fails again in its run, and is reported there."""
    importlib.import_module("bothways.engine.solve")
    seconds = []
    for source, backend in needs:
        start = perf_counter()
        with contextlib.suppress(Exception):
            if isinstance(source, Lesson):
                _load(send, source)
            if backend:
                importlib.import_module("bothways.model.cpsat.formulation")
                backends.load(backend)
        seconds.append(perf_counter() - start)
    if "ortools" in sys.modules or "numba" in sys.modules:
        gc.freeze()  # or the collector would walk these large imports on a solver's time
    return seconds


def load_submission(send: Send, source: Submitted, adapter: Adapter) -> None:
    """The file, and what we need in order to run a model from it."""
    from bothways.solvers.spec import while_loading

    source.enter()
    with while_loading():
        user_module(source.path)
    if adapter.returns is Returns.OWN_MODEL or "ortools" in sys.modules:
        importlib.import_module("bothways.solvers.own_model")
        load_ahead(send, [(None, "cpsat")])


def _load(send: Send, source: Lesson) -> None:
    with contextlib.ExitStack() as stack:
        if source.family == "handwritten.compiled" and can_compile():
            lesson("handwritten")  # which chooses Numba's cache, and so must come first
            from numba.core import event

            class Notice(event.Listener):
                def on_start(self, _: object) -> None:
                    send(Compiling())

                def on_end(self, _: object) -> None:
                    pass

            stack.enter_context(event.install_listener("numba:compile", Notice()))
        source.load()


def ready(send: object) -> None:
    """A first job, which shows that the worker has started before any student's code is in it."""
    importlib.import_module("bothways.engine.solve")
