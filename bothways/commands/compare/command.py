"""The main job: `compare.py PUZZLE [ARGUMENTS] [OPTIONS]`, on one instance or a file of them."""

import os
import sys
from dataclasses import replace

from bothways.commands.common.failure import complain
from bothways.commands.common.report import Printer
from bothways.commands.compare.first_answer import FirstAnswer
from bothways.commands.compare.options import FileOptions, from_words, nothing_to_plot
from bothways.commands.compare.report import EntryReport, FileReport, Report
from bothways.commands.compare.result import FileEntry
from bothways.commands.compare.text import caveats
from bothways.commands.compare.work import run, run_file
from bothways.core.errors import BadInput
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    if isinstance(options, FileOptions):
        return _on_file(options)
    with FirstAnswer(announce=not options.style) as bars:
        found = run(options, bars)
    if bars.has_shown_the_answer and found.solutions is None:
        found = replace(found, solutions=())  # so that it is not drawn twice
    if bars.has_shown_the_slips:
        found = replace(found, slips=())
    if found.incumbent and bars.drawn == found.rules.picture(found.incumbent.solution):
        found = replace(found, incumbent=replace(found.incumbent, solution=None))  # nor this
    status = Printer(options.style).finish(Report(found))
    if options.plot:
        from bothways.commands.compare.race_plot import plot_race

        if not found.rules.sense:  # of a model, this is known only once it has been built
            raise nothing_to_plot(options.problem)
        plot_race(found, options.plot)
    return status


def _on_file(options: FileOptions) -> int:
    printer = Printer(options.style)

    def each(entry: FileEntry) -> None:
        with bars.aside():
            if isinstance(entry.found, BadInput):
                complain(entry.found)
            else:
                printer.print(EntryReport(entry.found, entry.terse, not printer.has_printed))

    with Bars(announce=not options.style) as bars:
        summary = run_file(options, bars, each)
    status = printer.finish(FileReport(summary))
    for caveat in caveats(summary):
        print(caveat, file=sys.stderr if options.style else sys.stdout)
    if options.plot and summary.verdicts:
        from bothways.commands.compare.plot import plot_cactus

        title = (
            f"{options.instances.problem.name}: {os.path.basename(options.instances.file or '')}"
        )
        plot_cactus(summary.curves, summary.verdicts.total(), title, options.plot)
    return status
