"""`explore` and `sweep` as functions, whose results show themselves in a notebook."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

from bothways.api.arguments import (
    ModelLike,
    PuzzleLike,
    SolverLike,
    ready_puzzle,
    request_for,
    with_extras,
    with_solvers,
)
from bothways.api.reports import Report
from bothways.commands.explore import page_data as replay
from bothways.commands.explore import work as sides
from bothways.commands.explore.result import Replay
from bothways.commands.sweep import text as tables
from bothways.commands.sweep.result import Sweep
from bothways.commands.sweep.work import at_each_size
from bothways.core.errors import BadInput
from bothways.core.limits import LIMITS
from bothways.core.progress import Progress
from bothways.core.results import worst_verdict
from bothways.core.runs import Task
from bothways.formats.instances import from_caller
from bothways.formats.ranges import swept
from bothways.formats.values import whole
from bothways.text import notebook, output
from bothways.text.phrases import stretch
from bothways.text.terminal import as_text


class ReplayReport:
    """What `explore` recorded. It is true only if the verdict is "agree" or "solved"."""

    def __init__(self, found: Replay) -> None:
        self._found, self.verdict = found, found.comparison.verdict
        self.html = replay.as_page(found)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page, which works offline."""
        target = output.writable(os.fspath(path), "save", (".html", ".htm"), ())
        output.write(target, self.html.encode(errors="replace"))

    def __bool__(self) -> bool:
        return self.verdict in ("agree", "solved")

    def __str__(self) -> str:
        return replay.summary(self._found)

    def __repr__(self) -> str:
        return f"<ReplayReport {self.verdict}: {self._found.comparison.rules.title}>"

    def _repr_html_(self) -> str:
        return notebook.framed(self.html, f"A replay of {self._found.comparison.rules.title}")


class SweepReport:
    """What `sweep` found. It is true only if the verdict is "agree" or "solved" at every size."""

    def __init__(self, found: Sweep, heading: str, limit: float) -> None:
        self._found, self._heading, self._limit = found, heading, limit
        self.reports = {size: Report(each) for size, each in found.reports.items()}
        self.verdict = worst_verdict(each.verdict for each in found.reports.values())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the plot, as PNG or SVG."""
        target = output.writable(os.fspath(path), "save", (".png", ".svg"), ())
        output.write(target, self._plot(target.suffix))

    def _plot(self, suffix: str) -> bytes:
        from bothways.commands.sweep.plot import growth_plot

        return growth_plot(self._found, self._limit, self._heading, suffix)

    def __bool__(self) -> bool:
        return all(self.reports.values())

    def __str__(self) -> str:
        return as_text(tables.render(self._found, self._heading))

    def __repr__(self) -> str:
        return f"<SweepReport {self.verdict}: {self._heading}>"

    def _repr_html_(self) -> str:
        plot = notebook.image(self._plot(".png"), f"Time and nodes for {self._heading}")
        return plot + notebook.preformatted(str(self))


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
    nodes: int = sides.NODES,
) -> ReplayReport:
    """Record two searches, for a replay side by side: `explore("queens", {"n": 6}, solvers=mine)`.

    The arguments are those of `compare`, and `nodes` is where a recording is cut off.
    """
    ready = ready_puzzle(puzzle, vars, solve)
    request = with_solvers(request_for(task, unique, backends, timeout, memory), ready, solvers)
    case, most = from_caller(ready, instance or {}), whole(nodes, "nodes", 1, 10 * sides.NODES)
    return ReplayReport(sides.explore(ready, case, request, most, Progress()))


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
    ready = ready_puzzle(puzzle, vars, solve)
    request = with_solvers(request_for(task, unique, backends, timeout, memory), ready, solvers)
    limit = request.timeout or LIMITS.run
    request = replace(with_extras(request, repeat, show, redundant), timeout=limit)
    if not isinstance(instance, Mapping):
        raise BadInput('the instance must be a dict with a range in it, such as {"n": range(4, 9)}')
    cases = {size: from_caller(ready, each) for size, each in swept(instance).items()}
    found = Sweep(dict(at_each_size(ready, cases, request, Progress())))
    for each in found.reports.values():
        each.whole()  # which raises if Ctrl-C cut it short
    return SweepReport(found, f"{ready.name}, {stretch(list(cases))}", limit)
