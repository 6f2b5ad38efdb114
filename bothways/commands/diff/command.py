"""`compare.py diff OLD NEW`: whether two models have the same solutions."""

from bothways.commands.common.report import Printer
from bothways.commands.diff.options import from_words
from bothways.commands.diff.report import DiffReport
from bothways.commands.diff.work import run
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    return Printer(options.style).finish(DiffReport(found))
