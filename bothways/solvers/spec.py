"""What a worker needs to know to call one solver on one instance."""

import copy
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bothways.core.errors import BadInput, Misshapen, Unsupported
from bothways.core.introspection import returned_by, signature_of
from bothways.core.lessons import Lesson
from bothways.core.plain import Instance, plain
from bothways.core.puzzle import Gives
from bothways.core.rules import Rules
from bothways.core.runs import StopReason, Task
from bothways.core.sources import Function, Source
from bothways.process.messages import Send
from bothways.process.printing import has_printed
from bothways.solvers import shapes
from bothways.solvers.adapter import Adapter, Returns, main_argument
from bothways.solvers.answers import listing
from bothways.solvers.printed import Printout, printing
from bothways.solvers.subprocesses import allow_subprocesses


@dataclass(frozen=True)
class RunSpec:
    source: Source
    instance: Instance
    defaults: Instance  # the puzzle's other parameters
    shape: str
    task: Task
    backend: str  # used if the function turns out to return a model
    parameters: str | None = None  # CP-SAT's, as text, if the model is a user's and not a puzzle's
    most_listed: int | None = None  # solutions beyond this many are only counted
    unique: bool = False
    adapter: Adapter = field(default_factory=Adapter)
    given: Instance | None = None  # the instance in the adapter's form
    refusal: Unsupported | None = None  # why the adapter cannot ask about this instance
    is_filled: bool = False  # the argument that it fills in is a solution already
    synonyms: Mapping[str, str] = field(default_factory=dict)
    gives: Gives = "solutions"
    watched: Sequence[str] | None = None  # to run a lesson's copy that reports these variables

    def names(self) -> dict[str, str]:
        """What the function calls each of the puzzle's parameters."""
        ours = [*{**(self.given or self.instance), **self.instance, **self.defaults}]
        return shapes.own_names(loaded(self.source), ours, self.synonyms, self.adapter.by_position)

    def bind(self) -> tuple[Function, dict[str, Any]]:
        """The function, and a fresh copy of its arguments."""
        if self.refusal:
            raise self.refusal
        if self.adapter.layout and self.adapter.layout.problem:
            raise Misshapen(self.adapter.layout.problem)
        function = loaded(self.source)
        if self.adapter.is_program:
            return printing(function, is_program=True), dict(self.given or {})
        on_offer = {**self.defaults, **self.instance}  # even what another form leaves out
        given = self.given or self.instance
        arguments = shapes.arguments_for(function, given, on_offer, self.names(), self.defaults)
        if self.unique and "unique" in signature_of(function).parameters:
            arguments["unique"] = True
        if self.adapter.returns is Returns.OWN_MODEL:
            from bothways.solvers.own_model import as_formulation

            function = as_formulation(function)
        if self.adapter.layout:
            function = printing(function, is_program=False)
        has_printed()  # what its file printed while it loaded does not count
        return listing(function, self.gives), copy.deepcopy(self.adapter.converted(arguments))

    def solutions(self, result: Any, arguments: dict[str, Any]) -> Iterable[Any]:
        """The solutions in a result that is neither a count nor a model."""
        if isinstance(result, Printout) and (layout := self.adapter.layout):
            found = list(layout.reader.load()(result.text, **self.instance).get(layout.name, ()))
            found = [*dict.fromkeys(found)] if self.adapter.gives_one else found
            return result.answer(found, layout.shape, self.task != "first")
        if result is None or shapes.is_flag(result):
            return self._without_answer(result, main_argument(arguments))
        if self.adapter.gives_one and isinstance(result, Collection):
            return [result] if len(result) else []
        return shapes.solutions_in(result, self.shape)

    def _without_answer(self, result: Any, argument: Any) -> list[Any]:
        """What None, True or False stands for: the filled argument, or no solution."""
        adapter, before = self.adapter, main_argument(self.given or self.instance)
        if adapter.gives_one and result and isinstance(argument, Collection):
            return [argument]
        if adapter.returns is Returns.ARGUMENT and result is None:
            return [argument] if self.is_filled or plain(argument) != plain(before) else []
        if not result and adapter.is_proven:
            return []
        if has_printed():
            raise Misshapen(f"it prints, and returns {result}")
        may_be_none = self.task == "first" and returned_by(self.source.load()) != []
        if not result and (result is not None or may_be_none):
            return []
        expected = f"a count, a model, or solutions, each {self.shape}"
        raise Misshapen(f"it returned {result}; expected {expected}")


def spec_for(source: Source, rules: Rules, adapter: Adapter) -> RunSpec:
    """To find one solution of this instance. Any other task is a change to this."""
    return RunSpec(
        source=source,
        instance=rules.instance,
        defaults=rules.defaults,
        shape=rules.problem.wording.shape,
        task="first",
        backend="cpsat",
        adapter=adapter,
        given=adapter.instance_for(rules) if adapter.form or adapter.is_program else None,
        refusal=adapter.refusal(rules),
        is_filled=adapter.is_filled(rules),
        synonyms=rules.problem.conventions.synonyms,
        gives=rules.problem.conventions.gives,
    )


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
    """Have the function loaded afresh, for a call may have left its globals in any state."""
    if own := getattr(source, "forget", None):
        own()
