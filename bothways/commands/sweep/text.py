"""A sweep as tables."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from bothways.commands.sweep.result import Sweep, growth
from bothways.core.runs import Run, StopReason
from bothways.text import exports, sentences
from bothways.text.phrases import duration, number, stretch
from bothways.text.report import STYLES, banner, figures, first_trouble
from bothways.text.terminal import text

SIZES_PER_TABLE = 5


def render(sweep: Sweep) -> Iterator[RenderableType]:
    yield from (text(sweep.heading, "bold"), "")
    for verdict in STYLES:
        if sizes := [size for size, report in sweep.reports.items() if report.verdict == verdict]:
            why = sentences.why_inconclusive(sweep.reports[sizes[0]])
            line = f"at {stretch(sizes)}" + (f": at {sizes[0]}, {why}." if why else ".")
            yield banner(verdict.upper(), STYLES[verdict], [line])
    yield from map(text, _solves(sweep))
    sizes = list(sweep.reports)
    for start in range(0, len(sizes), SIZES_PER_TABLE):
        yield ""
        yield figures(times(sweep, sizes[start : start + SIZES_PER_TABLE]), words_last=False)
    if len(sizes) > 1:
        yield ""
        yield figures(rates(sweep), words_last=False)
    yield from ("", text(_winners(sweep)))
    if wrong := next(
        (r for r in sweep.reports.values() if r.faults or any(x.status == "error" for x in r.runs)),
        None,
    ):
        yield from first_trouble(wrong)


def as_markdown(sweep: Sweep) -> str:
    tables = map(exports.markdown_table, (times(sweep, list(sweep.reports)), rates(sweep)))
    return "\n\n".join([*tables, exports.escaped(_winners(sweep)), *_solves(sweep)]) + "\n"


def times(sweep: Sweep, sizes: Sequence[int]) -> list[list[str]]:
    def cell(run: Run | None) -> str:
        if not run or run.stop_reason is StopReason.NOT_BEGUN:
            return ""
        return duration(run.seconds.search) if run.status == "complete" else run.status

    reports = [sweep.reports[size] for size in sizes]
    cells = [
        ["size", *map(str, sizes)],
        ["verdict", *(r.verdict.replace("inconclusive", "unproved") for r in reports)],
    ]
    for name, values in (
        ("solutions", [r.count for r in reports]),
        ("best", [r.best for r in reports]),
    ):
        if any(value is not None for value in values):
            cells.append([name, *("" if value is None else number(value) for value in values)])
    rows = (
        [solver, *(cell(sweep.runs(solver).get(size)) for size in sizes)]
        for solver in sweep.solvers()
    )
    return [*cells, *(row for row in rows if any(row[1:]))]


def rates(sweep: Sweep) -> list[list[str]]:
    cells = [["growth per step, at the end", "time", "nodes", "finished up to"]]
    for solver in sweep.solvers():
        factors = (growth(sweep.seconds(solver)), growth(sweep.nodes(solver)))
        last = str(max(sweep.seconds(solver), default=""))
        cells.append(
            [solver, *("" if factor is None else f"{factor:.1f}×" for factor in factors), last]
        )
    return cells


def _solves(sweep: Sweep) -> set[str]:
    solves = (report.rules.solve for report in sweep.reports.values())
    return {sentences.which_solve(solve) for solve in solves if solve}


def _winners(sweep: Sweep) -> str:
    stretches = [f"{name} at {stretch(sizes)}" for name, sizes in sweep.winners()]
    return f"Fastest: {', then '.join(stretches)}." if stretches else "No solver finished."
