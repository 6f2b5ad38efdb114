"""A comparison's table: a row for each run, in 80 columns unless the names are very long."""

from rich.console import Group

from bothways.core.results import Comparison
from bothways.core.runs import Run
from bothways.text import sentences
from bothways.text.phrases import duration, number, ratio
from bothways.text.terminal import Verbatim

WIDTH = 80
LEAST_ROOM = 24  # for a reason, however long the solvers' names are
COLUMNS = ("solver", "found", "build", "search", "range", "relative", "work")
DISPENSABLE = ("build", "relative")  # in the order in which they make room


def table(report: Comparison) -> Group:
    def style(run: Run) -> str:
        if run.status == "error" or run.solver in report.blamed:
            return "red"
        return "" if run.status == "complete" else "dim"

    runs, cells = sentences.ranked(report), rows(report)
    lines = _aligned(cells, runs)
    for header in DISPENSABLE:
        if max(map(len, lines)) > WIDTH and header in cells[0]:
            at = cells[0].index(header)
            cells = [row[:at] + row[at + 1 :] for row in cells]
            lines = _aligned(cells, runs)
    return Group(*map(Verbatim, lines, ["dim", *map(style, runs)]))


def _aligned(cells: list[list[str]], runs: list[Run]) -> list[str]:
    """The reason why a run did not finish takes up the columns that it has no use for."""
    widths, lines = [max(map(len, column)) for column in zip(*cells)], []
    has_words = cells[0][-1] == "work"
    for row, run in zip(cells, [None, *runs]):
        name, *figures = row[:-1] if has_words else row
        line = "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        line = line.rstrip() if run and run.status != "complete" else line
        lines.append(f"{line}  {row[-1] if has_words else ''}".rstrip())
    return lines


def explained_below(report: Comparison) -> set[str]:
    """The solvers whose reasons do not fit in their rows."""
    unfinished = [run for run in report.runs if run.status != "complete"]
    names = max((len(run.solver) for run in report.runs), default=0)
    statuses = max((len(run.status) for run in unfinished), default=0)
    room = max(WIDTH - names - statuses - 4, LEAST_ROOM)
    return {run.solver for run in unfinished if run.traceback or len(run.reason or "") > room}


def rows(report: Comparison) -> list[list[str]]:
    """The table's text, headers first. Columns that would be empty are left out."""
    sound, too_long = report.sound, explained_below(report)
    fastest = min((run.seconds.search for run in sound), default=None)

    def cells(run: Run) -> dict[str, str]:
        if run.status != "complete":
            why = "see below" if run.solver in too_long else run.reason or ""
            return {"search": run.status, "work": why}
        found = {"search": duration(run.seconds.search), "work": sentences.work(run)}
        if len(run.searches) > 1:
            low, high = duration(min(run.searches)), duration(max(run.searches))
            found["range"] = f"{low.removesuffix(high[high.index(' ') :])}-{high}"
        elif report.faults and run.raw_count is not None:
            found["found"] = number(run.raw_count)
        elif run.side == "model":
            found["build"] = duration(run.seconds.build)
        if fastest and run in sound:
            found["relative"] = ratio(run.seconds.search / fastest)
        return found

    body = [{"solver": run.solver} | cells(run) for run in sentences.ranked(report)]
    headers = [header for header in COLUMNS if any(header in row for row in body)]
    return [headers, *([row.get(header, "") for header in headers] for row in body)]
