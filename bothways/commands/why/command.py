"""`compare.py why MODEL`: whether a model allows a plan, and why not."""

from bothways.commands.common.report import Printer
from bothways.commands.why.options import from_words
from bothways.commands.why.report import WhyReport
from bothways.commands.why.work import run
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    return Printer(options.style).finish(WhyReport(found))
