"""The summary that ends a file of instances."""

from collections.abc import Iterator

from rich.console import RenderableType

from bothways.commands.compare.result import FileSummary, label
from bothways.core.results import Comparison
from bothways.text import exports, sentences
from bothways.text.phrases import counted, duration, number
from bothways.text.report import STYLES, figures
from bothways.text.terminal import Verbatim, text


def one_line(report: Comparison) -> RenderableType:
    found = [] if report.count is None else [counted(report.count, "solution")]
    if report.task == "first":
        found = ["a solution" if report.sample else "no solution"]
    if report.best is not None:
        found.append(f"best {report.best}")
    found += [note for note in sentences.notes(report) if report.count == 0]
    if report.verdict == "inconclusive":
        found = [sentences.why_inconclusive(report)]
    return Verbatim(f"{label(report)}: {report.verdict}, {', '.join(found)}")


def headline(summary: FileSummary) -> str:
    parts = [f"{number(summary.verdicts[v])} {v}" for v in STYLES if summary.verdicts[v]]
    if summary.unreadable:
        parts.append(f"{number(summary.unreadable)} could not be read")
    total = summary.verdicts.total() + summary.unreadable
    return f"Summary of {counted(total, 'instance')}: {', '.join(parts)}"


def rows(summary: FileSummary) -> list[list[str]]:
    cells = [["solver", "solved", "total", "median", "worst", "hardest"]]
    for s in summary.rows:
        times = [duration(t) if s.solved else "" for t in (s.total, s.median, s.worst)]
        if s.solved < summary.verdicts.total():
            times[2] = "unsolved"
        cells.append([s.solver, number(s.solved), *times, s.hardest])
    return cells


def render(summary: FileSummary) -> Iterator[RenderableType]:
    yield text(headline(summary), "bold")
    if summary.verdicts:
        yield ""
        yield figures(rows(summary))


def as_markdown(summary: FileSummary) -> str:
    return f"### {headline(summary)}\n\n{exports.markdown_table(rows(summary), words_last=True)}\n"


def caveats(summary: FileSummary) -> Iterator[str]:
    if summary.workers > 1:
        yield f"The timings shared the machine, with {summary.workers} instances at a time."
    if summary.interrupted and summary.several:
        yield "Interrupted, so this may not cover the whole file."
