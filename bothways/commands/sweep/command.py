"""`compare.py sweep PUZZLE FIRST..LAST`: agreement and cost at each size."""

from bothways.commands.common.report import BaseReport, Printer
from bothways.commands.compare.command import main as compare_file
from bothways.commands.sweep.options import SampleOptions, from_words
from bothways.commands.sweep.report import SampledSweepReport, SizeReport, SweepReport
from bothways.commands.sweep.work import run, run_samples
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    if any(word.partition("=")[0] == "--file" for word in words):
        return compare_file(words)  # a file's instances have no sizes
    options = from_words(words)
    printer, bars = Printer(options.style), Bars()

    def stream(part: BaseReport) -> None:
        if printer.is_for_programs:  # they get each size as soon as it is done
            with bars.aside():
                printer.print(part)

    if isinstance(options, SampleOptions):
        with bars:
            sampled = run_samples(options, bars, lambda part: stream(SampledSweepReport(part)))
        status = printer.finish(SampledSweepReport(sampled))
        if options.plot and sampled.points:
            from bothways.commands.common.sampling.plots import plot_transition

            plot_transition(sampled.points, sampled.heading, options.varied, options.plot)
        return status
    with bars:
        found = run(options, bars, lambda sweep, size: stream(SizeReport(sweep, size)))
    status = printer.finish(report := SweepReport(found))
    if options.plot:
        report.save(options.plot)
    return status
