"""`compare.py seeds PUZZLE|MODEL [ARGUMENTS]`: how much a search depends on luck."""

from bothways.commands.common.report import Printer
from bothways.commands.seeds.options import from_words
from bothways.commands.seeds.report import SeedsReport
from bothways.commands.seeds.spread import spreads
from bothways.commands.seeds.work import run
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    status = Printer(options.style).finish(report := SeedsReport(found))
    if options.plot and found.is_textbook:
        from bothways.commands.common.sampling.plots import plot_tails

        plot_tails(found.samples, report.heading, options.plot)
    elif options.plot:
        from bothways.commands.seeds.plot import plot_spreads

        plot_spreads(spreads(found.samples, found.sense), found.sense, report.heading, options.plot)
    return status
