"""`compare.py explore PUZZLE ... -o PAGE.html`: a replay of two searches, side by side."""

from bothways.commands.common.report import Printer
from bothways.commands.explore.options import from_words
from bothways.commands.explore.report import ReplayReport
from bothways.commands.explore.work import run
from bothways.text.phrases import printable
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    assert options.output
    with Bars() as bars:
        report = ReplayReport(run(options, bars))
    report.save(options.output)
    status = Printer().finish(report)
    print(printable(f"Wrote {options.output}"))
    return status
