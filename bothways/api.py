"""The public functions. Each hands its arguments to a command, as the command line does."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union

from bothways.commands.check.options import Options as CheckOptions
from bothways.commands.check.report import CheckReport
from bothways.commands.check.work import run as run_check
from bothways.commands.common.arguments import Arguments, some_solvers
from bothways.commands.common.report import BaseReport
from bothways.commands.compare.options import Options as CompareOptions
from bothways.commands.compare.report import Report
from bothways.commands.compare.work import run as run_compare
from bothways.commands.diff.options import Options as DiffOptions
from bothways.commands.diff.report import DiffReport
from bothways.commands.diff.work import run as run_diff
from bothways.commands.explore.options import NODES
from bothways.commands.explore.options import Options as ExploreOptions
from bothways.commands.explore.report import ReplayReport
from bothways.commands.explore.work import run as run_explore
from bothways.commands.sweep.options import Options as SweepOptions
from bothways.commands.sweep.report import SweepReport
from bothways.commands.sweep.work import run as run_sweep
from bothways.commands.why.options import Options as WhyOptions
from bothways.commands.why.report import WhyReport
from bothways.commands.why.work import run as run_why
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.puzzle import Puzzle
from bothways.core.runs import Task
from bothways.engine.problems import find_problem

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

__all__ = ["BadInput", "CheckReport", "DiffReport", "Puzzle", "Report", "assert_agrees"]
__all__ += ["assert_same_solutions", "check", "compare", "diff", "explore", "sweep"]
__all__ += ["WhyReport", "assert_allows", "assert_rejects", "why"]

PuzzleLike = str | os.PathLike[str] | Puzzle
ModelLike = Union[str, os.PathLike[str], Callable[..., Any], "CpModel"]
SolverLike = str | os.PathLike[str] | Callable[..., Any]
PlanLike = Mapping[Any, Any] | str | os.PathLike[str]
R = TypeVar("R", bound=BaseReport)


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
    given = Arguments.from_python(locals())
    options = CompareOptions.of(find_problem(puzzle), given)
    return _whole(Report(run_compare(options, Progress())))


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
    options = CheckOptions.of(puzzle, solver, Arguments.from_python(locals()))
    return _whole(CheckReport(run_check(options, Progress())))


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
    allow: Literal["tighter"] | None = None,
) -> DiffReport:
    """Prove that two models have the same solutions and scores, or find a solution that differs.

    Each is a CpModel, a function that builds one from the instance, or a reference such as
    "roster.py:old". One value of the instance may be a range, such as "1..28".
    With `allow="tighter"` the new model may lose solutions, if it keeps one and the optimum.
    """
    options = DiffOptions.of(old, new, Arguments.from_python(locals()))
    return DiffReport(run_diff(options, Progress()))


def assert_same_solutions(
    old: ModelLike,
    new: ModelLike,
    instance: Mapping[str, Any] | None = None,
    *,
    vars: str | Iterable[str] = (),
    solve: int | None = None,
    timeout: float | None = None,
    allow: Literal["tighter"] | None = None,
) -> None:
    """Fail with the whole explanation unless `diff` proves that the two models agree."""
    __tracebackhide__ = True
    if not (
        found := diff(old, new, instance, vars=vars, solve=solve, timeout=timeout, allow=allow)
    ):
        raise AssertionError(str(found))


def why(
    model: ModelLike,
    plan: PlanLike | None = None,
    instance: Mapping[str, Any] | None = None,
    *,
    keep: int | str | Iterable[int | str] = (),
    solve: int | None = None,
    timeout: float | None = None,
    memory: float | None = None,
) -> WhyReport:
    """Ask whether a model allows a plan. If it does not, find its conflicts and a least repair.

    The plan gives values to some or all variables. It is a dict by name or by variable, or the path
    of a JSON or CSV file. `keep` names lines that the repair must keep, such as 12 or "mine.py:12".
    """
    options = WhyOptions.of(model, Arguments.from_python(locals()))
    return WhyReport(run_why(options, Progress()))


def assert_allows(
    model: ModelLike,
    plan: PlanLike | None = None,
    instance: Mapping[str, Any] | None = None,
    *,
    solve: int | None = None,
    timeout: float | None = None,
) -> None:
    """Fail with the whole explanation unless some solution of the model has the plan's values."""
    __tracebackhide__ = True
    options = WhyOptions.of(model, Arguments.from_python(locals()), expected=True)
    if (found := WhyReport(run_why(options, Progress()))).verdict != "allowed":
        raise AssertionError(str(found))


def assert_rejects(
    model: ModelLike,
    plan: PlanLike | None = None,
    instance: Mapping[str, Any] | None = None,
    *,
    solve: int | None = None,
    timeout: float | None = None,
) -> None:
    """Fail with the whole explanation unless it is proved that the model rejects the plan."""
    __tracebackhide__ = True
    options = WhyOptions.of(model, Arguments.from_python(locals()), expected=False)
    if (found := WhyReport(run_why(options, Progress()))).verdict != "rejected":
        raise AssertionError(str(found))


def explore(
    puzzle: PuzzleLike | ModelLike,
    instance: Mapping[str, Any] | None = None,
    *,
    solvers: SolverLike | Iterable[SolverLike] | None = None,
    backends: str | Iterable[str] | None = None,
    task: Task = "all",
    unique: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
    vars: str | Iterable[str] = (),
    solve: int | None = None,
    nodes: int = NODES,
) -> ReplayReport:
    """Record two searches, for a replay side by side: `explore("queens", {"n": 6}, solvers=mine)`.

    The arguments are those of `compare`, and `nodes` is where a recording is cut off.
    """
    given = Arguments.from_python(locals())
    return ReplayReport(run_explore(ExploreOptions.of(find_problem(puzzle), given), Progress()))


def sweep(
    puzzle: PuzzleLike | ModelLike,
    instance: Mapping[str, Any],
    *,
    solvers: SolverLike | Iterable[SolverLike] | None = None,
    backends: str | Iterable[str] | None = None,
    task: Task = "all",
    unique: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
    vars: str | Iterable[str] = (),
    solve: int | None = None,
    repeat: int = 1,
    show: int | Literal["all"] | None = None,
    redundant: bool = False,
) -> SweepReport:
    """Compare at each size, and plot the growth: `sweep("queens", {"n": range(4, 9)})`.

    The arguments are those of `compare`. One value of the instance is a `range`, or text with a
    range in it, such as "4..8" or "myciel2..4".
    """
    given = Arguments.from_python(locals())
    options = SweepOptions.of(find_problem(puzzle), given)
    return _whole(SweepReport(run_sweep(options, Progress())))


def _whole(report: R) -> R:
    """Pass Ctrl-C on to the caller, where the command line would show what had finished."""
    if report.interrupted:
        raise KeyboardInterrupt
    return report
