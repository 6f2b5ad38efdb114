"""`compare.py explore PUZZLE ... -o PAGE.html`: a replay of two searches, side by side."""

from bothways.commands.common.report import Printer
from bothways.commands.explore.figure.whole import as_figure
from bothways.commands.explore.options import from_words
from bothways.commands.explore.page_data import outline
from bothways.commands.explore.page_faults import charges
from bothways.commands.explore.report import ReplayReport
from bothways.commands.explore.work import run
from bothways.text import output
from bothways.text.phrases import printable
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    assert options.output
    with Bars() as bars:
        replay = run(options, bars)
    if options.is_figure:
        output.write(options.output, as_figure(replay, options.moments).encode())
        lines = [*map(outline, replay.searches), *charges(replay.comparison)]
        print(printable("\n".join(lines)))
        status = 0
    else:
        report = ReplayReport(replay)
        report.save(options.output)
        status = Printer().finish(report)
    print(printable(f"Wrote {options.output}"))
    return status
