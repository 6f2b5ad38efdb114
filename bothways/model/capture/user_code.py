"""Run a user's script or function as far as its call to solve, and take the model from there."""

import contextlib
import inspect
import io
import os
import re
import runpy
import sys
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import FrameType
from typing import IO, Any, NoReturn
from unittest import mock

from ortools.sat.python import cp_model

from bothways.core.captured import Captured, ModelReference
from bothways.core.errors import BadInput
from bothways.core.introspection import signature_of
from bothways.core.paths import existing
from bothways.core.plain import Instance
from bothways.core.sources import Function
from bothways.core.tracebacks import whereabouts
from bothways.formats.lines import opened
from bothways.model.capture import failures, python_constraint
from bothways.model.capture.intercept import SOLVING, SolveCall, Taken, intercepted
from bothways.model.capture.lookahead import may_call_again
from bothways.model.capture.origins import watching_models
from bothways.model.capture.recording import recorded, recorded_result
from bothways.model.capture.refusals import heard_by
from bothways.model.cpsat.saved import from_saved, from_text, require_small
from bothways.model.messages import Abandoned, ModelTaken, Translating
from bothways.process.messages import Send, Timing
from bothways.text.shell import typed

_BUILDING = (
    *("CpModel", "Problem", "addVariable", "addVariables", "addConstraint"),
    *filter(re.compile("(?i)add|new|clear|minimize|maximize").match, dir(cp_model.CpModel())),
)
_HEADROOM = 200  # frames, so that ours do not count against a script's own recursion limit


class _NoInput(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise EOFError

    readline = read

    @property
    def buffer(self) -> "_NoInput":
        return self


def capture(
    send: Send, reference: ModelReference, words: Sequence[Any], instance: Instance
) -> Captured:
    """A script's model is sent at once, since the script may never end."""
    if reference.saved:
        return recorded(_load(reference.saved))
    if reference.text is not None:
        return recorded(from_text(reference.text))
    taker = _Taker(send, reference, sys._getframe())  # noqa: SLF001 (it is documented)
    names: dict[str, Any] = {}
    with _own_surroundings() as complaints, heard_by(taker.refused):
        try:
            with watching_models(), python_constraint.watching():
                send(Timing())
                if not reference.function:
                    with intercepted(taker.at_solve):
                        _run_script(reference.script, words)
                else:
                    function = reference.function.load()
                    bound = _bound(function, reference.name, words, instance)
                    names = _names_of_words(bound, len(words))
                    with intercepted(taker.at_solve):
                        result = function(*bound.args, **bound.kwargs)
                    taker.at_return(result)
        except BadInput:
            raise
        except BaseException as error:
            ended_well = isinstance(error, SystemExit) and not error.code
            if not taker.taken and not ended_well:
                complaints.seek(0)
                raise failures.failure(reference, words, error, complaints.read()) from None
    if not taker.taken:
        raise failures.never_solves(reference, taker.solves)
    return replace(taker.taken, **names)


class _Taker:
    """Takes the model from inside the user's code.

    That code could catch what we raise, so whatever stops us is sent to the driver at once.
    """

    def __init__(self, send: Send, reference: ModelReference, entry: FrameType) -> None:
        self._send, self._reference, self._entry = send, reference, entry
        self.taken: Captured | None = None
        self.solves = 0

    def at_solve(self, call: SolveCall) -> Any:
        self.solves += 1
        if self.solves < (self._reference.solve or 1):
            return call.proceed()
        if not self.taken:
            with self._translating():
                # A function may also go on to build another model, and return that.
                later = {*SOLVING, *(() if self._reference.script else _BUILDING)}
                is_alone = self.solves == 1 and not may_call_again(later, self._entry)
                parameters = call.solver.parameters if call.solver else None
                self.taken = replace(
                    recorded(call.model, parameters),
                    solve=None if is_alone else self.solves,
                    parameters="" if parameters is None else str(parameters),
                    enumerates=call.enumerates,
                )
            if self._reference.script:
                self._send(ModelTaken(self.taken))
        raise Taken

    def at_return(self, result: Any) -> None:
        """A model that is returned counts as the one after those that were solved."""
        if not self.taken and self.solves in (0, (self._reference.solve or 1) - 1):
            with self._translating():
                self.taken = recorded_result(result)
            if self.taken and self.solves:
                self.taken = replace(self.taken, solve=self.solves + 1)

    def refused(self, refusal: Exception) -> None:
        if not self.taken:
            where = whereabouts(traceback.extract_stack())
            self._send(Abandoned(f"{self._reference.name}: {refusal}", where or None))

    @contextlib.contextmanager
    def _translating(self) -> Iterator[None]:
        self._send(Translating())
        sys.setrecursionlimit(sys.getrecursionlimit())  # which adds _HEADROOM
        try:
            yield
        except BadInput as error:
            self._send(Abandoned(str(error), error.details))
            raise
        except Exception as error:
            self._send(Abandoned(repr(error), None, is_our_fault=True))
            raise


def _load(name: str) -> cp_model.CpModel:
    require_small(name)
    if not name.lower().endswith("txt"):  # which is how OR-Tools itself chooses the form
        with contextlib.suppress(BadInput):
            return from_saved(name, None)
    try:
        with opened(str(existing(name))) as lines:
            return from_saved(name, "\n".join(text for _, text in lines))
    except BadInput:
        if name.lower().endswith((".pb", ".bin")):
            return from_saved(name, None)
        raise


def _run_script(script: str, words: Sequence[str]) -> None:
    path = existing(script)
    sys.argv, sys.dont_write_bytecode = [script, *words], True
    sys.path.insert(0, str(path.parent))
    runpy.run_path(str(path), run_name="__main__")


@contextlib.contextmanager
def _own_surroundings() -> Iterator[IO[str]]:
    """Yields the file that stands for stderr. It is a real one, since a script may rely on that."""
    os.environ["MPLBACKEND"] = "Agg"  # or a plot would open a window and wait
    set_limit = sys.setrecursionlimit
    with (
        tempfile.TemporaryFile("w+", errors="replace") as complaints,
        contextlib.redirect_stderr(complaints),
        mock.patch.object(sys, "stdin", _NoInput()),
        mock.patch.object(sys, "setrecursionlimit", lambda n: set_limit(min(n + _HEADROOM, 2**30))),
    ):
        yield complaints


def _bound(
    function: Function, name: str, words: Sequence[Any], instance: Instance
) -> inspect.BoundArguments:
    signature = signature_of(function)
    try:
        return signature.bind(*words, **instance)
    except TypeError as error:
        example = ", ".join(f'"{parameter}": ...' for parameter in signature.parameters)
        option = typed(["--instance", f"{{{example}}}"])
        advice = f"give its arguments as {option}" if example else "it takes none"
        raise BadInput(f"{name} cannot be called: {error}; {advice}") from None


def _names_of_words(bound: inspect.BoundArguments, words: int) -> dict[str, Any]:
    """The fields of `Captured` that say which parameters took the arguments given in order."""
    takers = [*bound.signature.parameters.values()][:words]
    rest = next((p for p in takers if p.kind is p.VAR_POSITIONAL), None)
    single = takers[: takers.index(rest)] if rest else takers
    return {"positional": tuple(p.name for p in single), "rest": rest.name if rest else ""}
