"""What callers pass, checked and turned into a puzzle and a request."""

import inspect
import math
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Union, get_args

from bothways.core.errors import BadInput, brief, unknown
from bothways.core.puzzle import Puzzle, Solver
from bothways.core.runs import Task
from bothways.engine.plan import Request
from bothways.engine.problems import find_problem, named
from bothways.engine.references import adjusted, patterns_in
from bothways.formats.values import positive, whole
from bothways.solvers.loading import in_file
from bothways.solvers.pickling import Pickled

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


PuzzleLike = str | os.PathLike[str] | Puzzle
ModelLike = Union[str, os.PathLike[str], Callable[..., Any], "CpModel"]
SolverLike = str | Callable[..., Any]


def request_for(
    task: Task, unique: bool, backends: object, timeout: float | None, memory: float | None
) -> Request:
    return Request(
        task=_task(task),
        unique=unique,
        backends=_split(one_or_many(() if backends is None else backends)),
        timeout=positive(timeout, "timeout"),
        memory=positive(memory, "memory") or Request.memory,
    )


def with_solvers(request: Request, puzzle: Puzzle, solvers: object) -> Request:
    """Names choose among the puzzle's own solvers, and functions and references are added."""
    chosen = [] if solvers is None else some_solvers(solvers)
    names = [each for each in chosen if isinstance(each, str) and not _is_reference(each)]
    user_solvers = user_solvers_among(puzzle, [each for each in chosen if each not in names])
    return replace(request, solvers=_split(names), user_solvers=user_solvers)


def with_extras(request: Request, repeat: int, show: object, redundant: bool) -> Request:
    return replace(
        request,
        redundant=redundant,
        repeat=whole(repeat, "repeat", 1, 1000),
        show=None if show is None else math.inf if show == "all" else whole(show, "show", 0),
    )


def ready_puzzle(puzzle: object, patterns: str | Iterable[str], solve: int | None) -> Puzzle:
    split = tuple(each for text in one_or_many(patterns) for each in patterns_in(str(text)))
    return adjusted(
        find_problem(puzzle), split, None if solve is None else whole(solve, "solve", 1)
    )


def one_or_many(given: object) -> Iterable[Any]:
    many = isinstance(given, Iterable) and not isinstance(given, str) and not callable(given)
    return given if many else [given]  # type: ignore[return-value]


def some_solvers(given: object) -> list[SolverLike]:
    """At least one, or else our own solvers would agree in their place."""
    if solvers := list(map(one_solver, one_or_many(given))):
        return solvers
    raise BadInput(
        f"there is no solver in {brief(given)}; pass a function without calling it, or a list of "
        "them that is neither empty nor used up"
    )


def one_solver(given: object) -> SolverLike:
    if isinstance(given, str) or (callable(given) and not inspect.isclass(given)):
        return given
    raise BadInput(f"a solver must be a function, not {brief(given)}; pass it without calling it")


def _is_reference(text: str) -> bool:
    """Whether it is like "mine.py:solve", and not like "pairwise@minizinc:gecode"."""
    return ":" in text.replace("@minizinc:", "")


def _split(lists: Iterable[object]) -> list[str]:
    return [name.strip() for each in lists for name in str(each).split(",")]


def _task(task: Task) -> Task:
    if task not in get_args(Task):
        raise unknown("task", task, get_args(Task))
    return task


def user_solvers_among(puzzle: Puzzle, solvers: list[SolverLike]) -> list[Solver]:
    taken = {solver.name for solver in puzzle.solvers}
    return [
        Solver(each, in_file(each))
        if isinstance(each, str)
        else Solver(named(each, taken), Pickled.of(each))
        for at, each in enumerate(solvers)
        if each not in solvers[:at]
    ]
