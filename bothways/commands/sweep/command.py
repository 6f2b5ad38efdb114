"""`compare.py sweep PUZZLE FIRST..LAST`: agreement and cost at each size."""

import sys
from dataclasses import replace

from bothways.commands import instances
from bothways.commands import options as shared
from bothways.commands.compare import command as compare_command
from bothways.commands.sweep import sampled
from bothways.commands.sweep import text as tables
from bothways.commands.sweep.result import Sweep
from bothways.commands.sweep.work import at_each_size
from bothways.core.limits import LIMITS
from bothways.core.results import worst_status
from bothways.formats.values import whole
from bothways.text import output
from bothways.text.terminal import Bars, show


def run(words: list[str]) -> int:
    if any(word.partition("=")[0] == "--file" for word in words):
        return compare_command.run(words)  # a file's instances have no sizes
    parser = shared.Parser(
        "sweep PUZZLE FIRST..LAST [OPTIONS]",
        "Compare at each size. The range stands in for any one of the puzzle's arguments.",
    )
    shared.add_comparison_options(parser, seconds=f"{LIMITS.run:g}")
    parser.add_argument("--instance", metavar="JSON", help='or put the range here: {"n": "4..8"}')
    parser.add_unless_taken("--step", metavar="K", default="1", help="take every K-th size")
    parser.add_unless_taken(
        "--samples", metavar="K", help="K random instances of each size: how many have a solution?"
    )
    puzzle, options = instances.read_command(parser, words)
    request, plot = shared.request_from(options), shared.plot_path(options, puzzle)
    request = replace(request, timeout=(limit := request.timeout or LIMITS.run))
    step = whole(options.step, "--step", 1)
    if options.samples is not None:
        return sampled.run(puzzle, options, step, request, plot)
    cases = instances.by_size(puzzle, options, step)
    sweep, write = Sweep(), {"json": tables.as_json, "csv": tables.as_csv}.get(options.style)
    with Bars() as bars:
        for size, found in at_each_size(puzzle, cases, request, bars):
            sweep.reports[size] = found
            if write:  # programs get each size as soon as it is done
                with bars.aside():
                    print(write(sweep, size), end="", flush=True)
    heading = " ".join(filter(None, [puzzle.name, *options.words, options.instance]))
    if options.style == "markdown":
        sys.stdout.write(tables.as_markdown(sweep))
    elif not options.style:
        show(*tables.render(sweep, heading))
    if plot and sweep.reports:
        from bothways.commands.sweep.plot import growth_plot

        output.write(plot, growth_plot(sweep, limit, heading, plot.suffix))
    return (
        130
        if found.interrupted
        else worst_status(report.verdict for report in sweep.reports.values())
    )
