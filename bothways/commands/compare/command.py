"""The main job: `compare.py PUZZLE [ARGUMENTS] [OPTIONS]`, on one instance or a file of them."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from bothways.commands import instances
from bothways.commands import options as shared
from bothways.commands.compare import text as file_summary
from bothways.commands.compare.result import FileSummary
from bothways.commands.compare.times import FileTimes
from bothways.commands.compare.work import compare_each
from bothways.core.errors import BadInput
from bothways.core.puzzle import Case, Puzzle
from bothways.core.results import Comparison
from bothways.engine.plan import Request, Spread, choices
from bothways.engine.problems import find_problem
from bothways.formats.instances import usage
from bothways.formats.lines import Ahead
from bothways.text import exports
from bothways.text.report import render
from bothways.text.terminal import Bars, show

FEW = 20  # with more instances than this, each gets one line unless something is wrong


def run(words: list[str]) -> int:
    puzzle = find_problem(words[0])
    parser = shared.Parser(f"{words[0]} {usage(puzzle)} [OPTIONS]", puzzle.wording.about or None)
    shared.add_solving_options(parser)
    puzzle, options = instances.read_options(parser, puzzle, words[1:], redundant=True)
    request, plot = shared.request_from(options), shared.plot_path(options, puzzle)
    if plot and not options.file:
        raise BadInput("--plot needs several instances: use --file, or the command sweep")
    is_long_count = request.task == "count" and any(solver.split for solver in puzzle.solvers)
    if options.file and request.spread == Spread(request.spread.workers) and not is_long_count:
        request = replace(request, spread=Spread(), threads=request.spread.workers or 1)
    choices(puzzle, request)  # a mistyped name is refused before anything is read
    with instances.given(puzzle, options) as found, closing(FileTimes()) as times:
        cases = Ahead(found)
        several, many = cases.peek(1) is not None, cases.peek(FEW) is not None
        if several and request.spread.checkpoint:
            raise BadInput(f"a checkpoint is for one count, and {options.file} holds several")
        request = replace(request, brief=several, threads=request.threads if several else 1)
        if many:
            request = replace(request, node_seconds=0.02 if options.style else 0)
        total = instances.count(puzzle, options) if several else None
        printer = _Printer(options.style, terse=many and request.show is None)
        interrupted = False
        try:
            _compare_each(puzzle, cases, request, times, printer, total if several else 0)
        except KeyboardInterrupt:
            interrupted = True
        summary = times.summary()
        if several:
            printer.summary(summary)
        aside = sys.stderr if options.style else sys.stdout
        if request.threads > 1:
            note = f"The timings shared the machine, with {request.threads} instances at a time."
            print(note, file=aside)
        if interrupted and several:
            print("Interrupted, so this may not cover the whole file.", file=aside)
        if plot and times.verdicts:
            from bothways.commands.compare.plot import plot_cactus

            lines = {row.solver: times.times(row.solver) for row in summary.rows}
            title = f"{puzzle.name}: {os.path.basename(options.file)}"
            plot_cactus(lines, summary.verdicts.total(), title, plot)
        return 130 if interrupted else summary.status


class _Printer:
    def __init__(self, style: str | None, terse: bool) -> None:
        self._style, self._terse = style, terse
        self._started, self.is_prose = False, not style

    def report(self, report: Comparison) -> None:
        if self._style == "csv" and not self._started:
            sys.stdout.write(exports.csv_lines([exports.CSV_HEADER]))
        if self._style:
            sys.stdout.write(exports.WRITERS[self._style](report))
            sys.stdout.flush()
        elif self._terse and not report.faults and not any(r.traceback for r in report.runs):
            show(file_summary.one_line(report))
        else:
            show(*["", ""] * self._started, *render(report), *[""] * self._terse)
        self._started = True

    def summary(self, summary: FileSummary) -> None:
        if self._style == "markdown":
            table = exports.markdown_table(file_summary.rows(summary), words_last=True)
            print(f"### {file_summary.headline(summary)}\n\n{table}")
        elif not self._style:
            show("", *file_summary.render(summary))


def _compare_each(
    puzzle: Puzzle,
    cases: Iterator[Case | BadInput],
    request: Request,
    times: FileTimes,
    printer: _Printer,
    total: int | None,
) -> None:
    """`total` is None if the number of instances is unknown, and 0 if there is only one."""
    with (
        Bars(announce=printer.is_prose) as bars,
        closing(compare_each(puzzle, cases, request, bars)) as reports,
    ):
        if total != 0:
            bars.instances(0, total)
        for done, report in enumerate(reports, 1):
            with bars.aside():
                if isinstance(report, BadInput):
                    times.unreadable += 1
                    shared.complain(report)
                    continue
                times.add(report, file_summary.label(report) or report.rules.puzzle.name)
                printer.report(report)
            if report.interrupted:
                raise KeyboardInterrupt
            if total != 0 and done != total:
                bars.instances(done, total)
