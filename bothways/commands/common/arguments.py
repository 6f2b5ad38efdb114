"""What a caller gave, on the command line or in Python, and the checks that serve both."""

import inspect
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from bothways.core.errors import BadInput, brief, unknown
from bothways.core.problem import AnyProblem, Problem, StandaloneModel
from bothways.core.puzzle import Solver
from bothways.core.runs import Task
from bothways.engine.plan import Request, Spread
from bothways.engine.problems import focused, named
from bothways.engine.references import patterns_in
from bothways.formats.values import positive, whole
from bothways.solvers.loading import in_file
from bothways.text.installing import require_extra
from bothways.text.output import writable

Style = Literal["json", "csv", "markdown"] | None  # of the output; None is text for a person


@dataclass(frozen=True)
class Arguments:
    """Values that are not yet checked, by their names in the API. A missing one is None."""

    values: Mapping[str, Any]
    flags: Mapping[str, str] = field(default_factory=dict)  # their names on the command line

    @classmethod
    def from_python(cls, values: Mapping[str, Any]) -> "Arguments":
        """Python's `solvers` holds what `--solvers` names, and what `--with` adds."""
        given = [] if values.get("solvers") is None else some_solvers(values["solvers"])
        names = [each for each in given if isinstance(each, str) and not _names_a_file(each)]
        added = [each for each in given if each not in names]
        return cls({**values, "solvers": names, "user_solvers": added})

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    def label(self, name: str) -> str:
        """The argument as the caller wrote it, for a message."""
        return self.flags.get(name, name)

    def whole(self, name: str, least: int | None = None, most: int | None = None) -> int | None:
        return None if self[name] is None else whole(self[name], self.label(name), least, most)

    def positive(self, name: str) -> float | None:
        return positive(self[name], self.label(name))

    def several(self, name: str) -> list[Any]:
        return [] if self[name] is None else _one_or_many(self[name])

    def names(self, name: str) -> list[str]:
        """The names in one or more lists such as "a,b"."""
        lists = self.several(name)
        names = [word for each in lists for word in re.findall(r"[^,\s]+", str(each))]
        if lists and not names:
            raise BadInput(f"{self.label(name)} needs at least one name")
        return names


def request_from(given: Arguments, puzzle: Problem | None = None) -> Request:
    """Which solvers to run, on what task and within what limits."""
    task: Task = "all" if given["task"] is None else given["task"]
    if task not in get_args(Task):
        raise unknown("task", str(task), get_args(Task))
    return Request(
        task=task,
        unique=bool(given["unique"]),
        solvers=given.names("solvers"),
        backends=given.names("backends"),
        user_solvers=user_solvers(given.several("user_solvers"), puzzle),
        portfolio=bool(given.several("user_solvers")),
        timeout=given.positive("timeout"),
        memory=given.positive("memory") or Request.memory,
        redundant=bool(given["redundant"]),
        repeat=given.whole("repeat", 1, 1000) or 1,
        show=math.inf if given["show"] == "all" else given.whole("show", 0),
    )


def workers_from(given: Arguments) -> int | None:
    return given.whole("workers", 1, 1024)


def spread_from(given: Arguments) -> Spread:
    """Where to run a long count."""
    for name in ("cluster", "checkpoint"):
        if given[name] == "":
            raise BadInput(f"{given.label(name)} cannot be empty")
    if given["cluster"]:
        if given["workers"] is not None:
            raise BadInput("give either --workers or --cluster, not both")
        require_extra("distributed", "cluster", "--cluster")
    return Spread(workers_from(given), given["cluster"], given["checkpoint"])


def with_model_options(problem: AnyProblem, given: Arguments) -> AnyProblem:
    """Apply `vars` and `solve`, which are for a standalone model."""
    lists = given.several("vars")
    patterns = tuple(pattern for each in lists for pattern in patterns_in(str(each)))
    if lists and not patterns:
        raise BadInput(f"{given.label('vars')} needs at least one name or pattern")
    if given["redundant"] and not isinstance(problem, StandaloneModel):
        raise BadInput(f"redundant is for a model by itself, and {problem.name} is a puzzle")
    return focused(problem, patterns, given.whole("solve", 1))


def output_path(given: Arguments, name: str, endings: Sequence[str], problem: Problem) -> Path:
    """The file that this argument names, which must be writable and none of the inputs."""
    own = problem.reference
    files = [given["file"], os.path.expanduser(own), os.path.expanduser(own.rpartition(":")[0])]
    solvers = [in_file(each).path for each in given.several("user_solvers")]
    return writable(given[name], given.label(name), endings, [*solvers, *filter(None, files)])


def plot_path(given: Arguments, problem: Problem) -> Path | None:
    return None if given["plot"] is None else output_path(given, "plot", (".png", ".svg"), problem)


def user_solvers(given: Iterable[Any], puzzle: Problem | None = None) -> list[Solver]:
    """Each function or reference once, under a name that none of the puzzle's solvers has."""
    taken = {solver.name for solver in puzzle.solvers} if puzzle else set()
    found: list[tuple[object, Solver]] = []
    for each in map(one_solver, given):
        key = in_file(each) if isinstance(each, str) else each
        if any(key == earlier for earlier, _ in found):
            continue
        if isinstance(each, str):
            found.append((key, Solver(each, key)))
        else:
            from bothways.solvers.pickling import Pickled

            found.append((key, Solver(named(each, taken), Pickled.of(each))))
    return [solver for _, solver in found]


def some_solvers(given: object) -> list[Any]:
    """At least one solver, or else our own would agree in the place of the caller's."""
    if solvers := [*map(one_solver, _one_or_many(given))]:
        return solvers
    raise BadInput(
        f"there is no solver in {brief(given)}; pass a function without calling it, or a list of "
        "them that is neither empty nor used up"
    )


def one_solver(given: object) -> Any:
    """A function, or the text that names one."""
    if isinstance(given, str | os.PathLike):
        return os.fspath(given)
    if callable(given) and not inspect.isclass(given):
        return given
    raise BadInput(f"a solver must be a function, not {brief(given)}; pass it without calling it")


def _one_or_many(given: object) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str) and not callable(given):
        return list(given)
    return [given]


def _names_a_file(text: str) -> bool:
    """Whether it is like "mine.py" or "mine.py:solve", and not like "pairwise@minizinc:gecode"."""
    return text.endswith(".py") or ":" in text.replace("@minizinc:", "")
