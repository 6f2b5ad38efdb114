"""Run a user's script or function as far as its call to solve, and take the model from there."""

import contextlib
import inspect
import io
import os
import runpy
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NoReturn
from unittest import mock

from ortools.sat.python import cp_model

from bothways.core.captured import Captured, ModelReference, Shown
from bothways.core.errors import BadInput, Misshapen, brief
from bothways.core.phrases import counted
from bothways.core.plain import Instance, plain
from bothways.core.shell import typed
from bothways.core.sources import Function, existing
from bothways.core.tracebacks import describe
from bothways.model.saved import from_saved, from_text, require_small
from bothways.model.snapshot import as_bytes
from bothways.reading.lines import opened
from bothways.worker import problems, shapes
from bothways.worker.formulation import Formulation
from bothways.worker.messages import Send, Timing
from bothways.worker.model_jobs import ModelTaken
from bothways.worker.origins import calls_on, watching_models

_SOLVING = ("solve", "SolveWithSolutionCallback", "SearchForAllSolutions")
_OTHER_SOLVERS = (
    "ortools.constraint_solver.pywrapcp",
    "ortools.linear_solver.pywraplp",
    "ortools.math_opt.python.mathopt",
)


class _Taken(BaseException):
    """Ends the user's code at the call to solve. Its `except Exception` cannot swallow this."""


class _NoInput(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise EOFError

    readline = read


def capture(
    send: Send, reference: ModelReference, words: Sequence[Any], instance: Instance
) -> Captured:
    """A script's model is sent at once, since the script may never end."""
    if reference.saved:
        return _taken(_load(reference.saved))
    if reference.text is not None:
        return _taken(from_text(reference.text))
    taken: list[Captured] = []
    names: dict[str, Any] = {}
    solves, complaints = count(1), io.StringIO()

    def at_solve(model: Any) -> None:
        if next(solves) >= reference.solve:
            taken.append(_taken(model))
            if reference.script:
                send(ModelTaken(taken[0]))
            raise _Taken

    try:
        with watching_models(), problems.watching(), _own_surroundings(complaints):
            send(Timing())
            if not reference.function:
                with _intercepted(at_solve):
                    _run_script(reference.script, words)
            else:
                function = reference.function.load()
                if reference.defaults is not None:
                    instance = shapes.arguments_for(function, instance, reference.defaults)
                bound = _bound(function, reference.name, words, instance)
                names = _names_of_words(bound, len(words))
                with _intercepted(at_solve):
                    result = function(*bound.args, **bound.kwargs)
                taken += filter(None, [_returned(result)])
    except BadInput:
        raise
    except BaseException as error:
        ended_well = isinstance(error, SystemExit) and not error.code
        if not taken and not ended_well:
            raise _failure(reference, words, error, complaints.getvalue()) from None
    if not taken:
        raise _never_solves(reference, next(solves) - 1)
    return replace(taken[0], **names)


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
def _own_surroundings(complaints: io.StringIO) -> Iterator[None]:
    os.environ["MPLBACKEND"] = "Agg"  # or a plot would open a window and wait
    with mock.patch.object(sys, "stdin", _NoInput()), contextlib.redirect_stderr(complaints):
        yield


@contextlib.contextmanager
def _intercepted(at_solve: Function) -> Iterator[None]:
    """`Solve` calls `solve`. The older spellings work here even where OR-Tools has dropped them."""
    solve = cp_model.CpSolver.solve

    def intercept(name: str) -> Function:
        def call(solver: cp_model.CpSolver, model: Any, *callback: Any, **named: Any) -> Any:
            at_solve(model)
            solver.parameters.enumerate_all_solutions |= name == "SearchForAllSolutions"
            return solve(solver, model, *callback, *named.values())

        return call

    with contextlib.ExitStack() as stack:
        for name in _SOLVING:
            stack.enter_context(
                mock.patch.object(cp_model.CpSolver, name, intercept(name), create=True)
            )
        # In OR-Tools 9.15, `Proto()` lets Python free a part that the model still uses.
        for part in (cp_model.IntVar, cp_model.IntervalVar, cp_model.Constraint):
            stack.enter_context(mock.patch.object(part, "Proto", _proto, create=True))
        stack.enter_context(problems.intercepted(at_solve))
        yield


def _proto(part: Any) -> Any:
    return part.proto


def _bound(
    function: Function, name: str, words: Sequence[Any], instance: Instance
) -> inspect.BoundArguments:
    signature = inspect.signature(function)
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


def _returned(result: Any) -> Captured | None:
    if isinstance(result, cp_model.CpModel) or shapes.is_problem(result):
        return _taken(result)
    if not isinstance(result, tuple | list):
        return None
    if len(result) == 0 or not isinstance(model := result[0], cp_model.CpModel):
        return None
    captured, rest = _taken(model), [part for part in result[1:] if not callable(part)]
    try:
        formulation = Formulation((model, rest[0] if len(rest) == 1 else rest))
    except Misshapen as error:
        raise BadInput(f"{error}; return the model alone, or with only its variables") from None
    shown = []
    for leaf, path in zip(formulation.leaves, formulation.paths):
        own = model.proto.variables[leaf.terms[0][0]].name if leaf.is_variable else ""
        name = own or f"value[{','.join(map(str, path))}]"
        shown.append(Shown(name, leaf.terms, leaf.constant, plain(path)))
    return replace(captured, returned=tuple(shown) if rest else None)


def _taken(model: Any) -> Captured:
    fields: dict[str, Any] = {}
    if shapes.is_problem(model):
        model, fields = problems.as_model(model)
    if not isinstance(model, cp_model.CpModel):
        raise BadInput(f"solve was called on {brief(model)}, which is not a CpModel")
    origins = calls_on(model).origins()
    if problem := model.validate():
        raise BadInput(f"CP-SAT rejects the model: {' '.join(problem.split())[:300]}")
    return Captured(text=str(model.proto), binary=as_bytes(model), origins=origins, **fields)


def _failure(
    reference: ModelReference, words: Sequence[Any], error: BaseException, complaints: str
) -> BadInput:
    name, (line, traceback) = reference.name, describe(error)
    advice = "; if it needs arguments, put them after --"
    advice = ("; check the arguments after --" if words else advice) * bool(reference.script)
    if isinstance(error, EOFError):
        advice = "give it its data in a file, as arguments after --, or as a function's arguments"
        return BadInput(f"{name} waits for input before it solves; {advice}", traceback)
    if isinstance(error, SystemExit):
        said = error.code if isinstance(error.code, str) else complaints.strip()[-2000:]
        return BadInput(f"{name} exits before it solves{advice}", said)
    needs_them = isinstance(error, IndexError | ValueError) and "argv" in (traceback or "")
    return BadInput(f"{name} fails before it solves: {line}{advice * needs_them}", traceback)


def _never_solves(reference: ModelReference, solves: int) -> BadInput:
    name = reference.name
    if solves:
        return BadInput(
            f"{name} solves {counted(solves, 'time')}, so --solve can be {solves} at most"
        )
    if other := next((module for module in _OTHER_SOLVERS if module in sys.modules), None):
        return BadInput(
            f"{name} never solves a model with CP-SAT or python-constraint; it imports {other}, "
            "which is another solver, and bothways takes a cp_model.CpModel"
        )
    if reference.function:
        return BadInput(f"{name} neither returns a model nor solves one")
    return BadInput(
        f"{name} never solves a model; name a function that builds one, as in {name}:build. "
        "A puzzle's file should contain PUZZLE = Puzzle(...), with Puzzle from bothways"
    )
