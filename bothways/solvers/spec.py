"""What a worker needs to know to call one solver on one instance."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bothways.core.errors import BadInput, Misshapen, Unsupported
from bothways.core.introspection import signature_of
from bothways.core.lessons import Lesson
from bothways.core.plain import Instance
from bothways.core.runs import StopReason, Task
from bothways.core.sources import Function, Source
from bothways.process.messages import Send
from bothways.solvers import shapes
from bothways.solvers.subprocesses import allow_subprocesses


@dataclass(frozen=True)
class RunSpec:
    source: Source
    instance: Instance
    defaults: Instance  # the puzzle's other parameters
    shape: str
    task: Task
    backend: str  # used if the function turns out to return a model
    most_listed: int | None = None  # solutions beyond this many are only counted
    unique: bool = False
    given: Instance | None = None  # the instance in another form, such as lists for tuples
    solves_itself: bool = False  # so its model has to be taken from it
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def bind(self) -> tuple[Function, dict[str, Any]]:
        function = loaded(self.source)
        on_offer = {**self.defaults, **self.instance}  # even what a spelling leaves out
        given = self.given or self.instance
        arguments = shapes.arguments_for(function, given, on_offer, self.synonyms, self.defaults)
        if self.unique and "unique" in signature_of(function).parameters:
            arguments["unique"] = True
        if self.solves_itself:
            from bothways.solvers.own_model import as_formulation

            function = as_formulation(function)
        return function, copy.deepcopy(arguments)


def loaded(source: Source) -> Function:
    if isinstance(source, Lesson):
        return source.load()
    allow_subprocesses()
    with while_loading():
        return source.load()


@contextmanager
def while_loading() -> Iterator[None]:
    """A user's file that fails here has not been shown to be wrong."""
    try:
        yield
    except (BadInput, Misshapen, Unsupported, EOFError):
        raise
    except (Exception, SystemExit) as error:
        raise Misshapen("it fails before it is called", StopReason.UNLOADABLE) from error


def forget(send: Send | None, source: Source) -> None:
    """A call that was cut short may have left the function's globals in any state."""
    if own := getattr(source, "forget", None):
        own()
