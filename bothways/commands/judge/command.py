"""`compare.py judge FORMAT`: read a judge's input, and write exactly the judge's output."""

import sys

from bothways.commands.common.failure import complain
from bothways.commands.compare.report import Report
from bothways.commands.judge.options import from_words
from bothways.commands.judge.work import run
from bothways.puzzles.common.format import NoAnswer
from bothways.text.sentences import notes
from bothways.text.terminal import Bars, show


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    if found.trouble:
        report = Report(found.trouble)
        show(*report.render(), file=sys.stderr)
        return report.exit_status
    try:
        sys.stdout.write(options.judge.write(found.settled))
    except NoAnswer as why:
        complain(" ".join([str(why), *notes(found.settled[0])]))
        return 1
    if remark := options.judge.remark(found.settled):
        complain(remark)
    return 0
