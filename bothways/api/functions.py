"""The main jobs as functions, and assertions for tests."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from bothways import puzzles
from bothways.api.arguments import (
    ModelLike,
    PuzzleLike,
    SolverLike,
    one_or_many,
    one_solver,
    ready_puzzle,
    request_for,
    some_solvers,
    user_solvers_among,
    with_extras,
    with_solvers,
)
from bothways.api.reports import CheckReport, DiffReport, Report
from bothways.commands.check import work as checking
from bothways.commands.diff import work as diffing
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.runs import Task
from bothways.engine import compare as comparing
from bothways.engine.plan import Request
from bothways.engine.pool import Pool
from bothways.engine.problems import find_problem
from bothways.formats.instances import from_caller, from_python
from bothways.formats.ranges import by_size
from bothways.formats.values import positive, whole

if TYPE_CHECKING:
    pass


def compare(
    puzzle: PuzzleLike | ModelLike,
    instance: Mapping[str, Any] | None = None,
    *,
    solvers: SolverLike | Iterable[SolverLike] | None = None,
    backends: str | Iterable[str] | None = None,
    task: Task = "all",
    unique: bool = False,
    timeout: float | None = None,
    repeat: int = 1,
    show: int | Literal["all"] | None = None,
    vars: str | Iterable[str] = (),
    solve: int | None = None,
    redundant: bool = False,
    memory: float | None = None,
) -> Report:
    """Solve one instance both ways: `compare("queens", {"n": 8})`.

    In the puzzle's place may stand a model by itself: a CpModel, a function that builds one from
    the instance, or a reference such as "roster.py". `vars`, `solve` and `redundant` are for those.

    Names in `solvers` choose among the puzzle's own, as `--solvers` does. Functions, and references
    such as "mine.py:solve", are added to those, as with `--with`. Raises BadInput for bad
    arguments.
    """
    ready, request = (
        ready_puzzle(puzzle, vars, solve),
        request_for(task, unique, backends, timeout, memory),
    )
    request = with_extras(with_solvers(request, ready, solvers), repeat, show, redundant)
    case = from_caller(ready, {} if instance is None else instance)
    with Pool(request.memory) as pool:
        return Report(comparing.compare(ready, case, request, pool).whole())


def check(
    puzzle: PuzzleLike,
    solver: SolverLike | list[str],
    *,
    task: Task = "all",
    seed: int = 0,
    budget: float = LIMITS.budget,
    timeout: float | None = None,
    size: int | None = None,
    unique: bool = False,
    backends: str | Iterable[str] | None = None,
    memory: float | None = None,
    workers: int = 1,
) -> CheckReport:
    """Look for about `budget` seconds for the smallest instance that this solver gets wrong.

    The puzzle may be a judge's format, and then the solver may be a program's command, as a list.
    """
    is_format = isinstance(puzzle, str) and puzzle.lower() in puzzles.formats()
    ready = puzzles.find_format(str(puzzle)).puzzle if is_format else find_problem(puzzle)
    is_command = is_format and isinstance(solver, list) and solver
    found = checking.check(
        puzzle if is_format else ready,
        list(map(str, one_or_many(solver)))
        if is_command
        else user_solvers_among(ready, [one_solver(solver)])[0],
        replace(
            request_for(task, unique, backends, timeout, memory),
            threads=whole(workers, "workers", 1, 1024),
        ),
        whole(seed, "seed"),
        positive(budget, "budget") or LIMITS.budget,
        Progress(),
        None if size is None else whole(size, "size", 0),
    )
    if found.interrupted:
        raise KeyboardInterrupt
    return CheckReport(found)


def assert_agrees(
    puzzle: PuzzleLike,
    solver: SolverLike,
    instance: Mapping[str, Any] | None = None,
    *,
    task: Task = "all",
    seed: int = 0,
    budget: float = LIMITS.budget,
    timeout: float | None = None,
    size: int | None = None,
    unique: bool = False,
    backends: str | Iterable[str] | None = None,
    memory: float | None = None,
) -> None:
    """Fail with the whole explanation unless the verdict is "agree".

    This is `compare` if there is an instance, and `check` if there is none.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    found: Report | CheckReport
    shared: dict[str, Any] = {"task": task, "timeout": timeout, "unique": unique}
    shared |= {"backends": backends, "memory": memory}
    if instance is None:
        found = check(puzzle, solver, seed=seed, budget=budget, size=size, **shared)
    else:
        found = compare(puzzle, instance, solvers=some_solvers(solver), **shared)
    if found.verdict != "agree":
        raise AssertionError(str(found))


def diff(
    old: ModelLike,
    new: ModelLike,
    instance: Mapping[str, Any] | None = None,
    *,
    vars: str | Iterable[str] = (),
    solve: int | None = None,
    timeout: float | None = None,
) -> DiffReport:
    """Prove that two models have the same solutions and scores, or find a solution that differs.

    Each is a CpModel, a function that builds one from the instance, or a reference such as
    "roster.py:old". One value of the instance may be a range, such as "1..28".
    """
    models = diffing.require_models(ready_puzzle(model, vars, solve) for model in (old, new))
    instances = by_size(from_python(models[0], {} if instance is None else instance))
    request = Request(timeout=positive(timeout, "timeout"))
    return DiffReport(diffing.diff(models, instances, request, Progress()))


def assert_same_solutions(
    old: ModelLike,
    new: ModelLike,
    instance: Mapping[str, Any] | None = None,
    *,
    vars: str | Iterable[str] = (),
    solve: int | None = None,
    timeout: float | None = None,
) -> None:
    """Fail with the whole explanation unless `diff` proves the two models equal."""
    __tracebackhide__ = True
    if not (found := diff(old, new, instance, vars=vars, solve=solve, timeout=timeout)):
        raise AssertionError(str(found))
