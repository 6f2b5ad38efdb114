"""`compare.py check`: find the smallest case that a user's function or program gets wrong."""

from bothways.commands.check.options import from_words
from bothways.commands.check.report import CheckReport
from bothways.commands.check.work import run
from bothways.commands.common.report import Printer
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    return Printer(options.style).finish(CheckReport(found))
