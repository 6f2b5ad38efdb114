"""`compare.py selftest`: a student runs the test that her teacher handed out."""

from bothways.commands.common.report import Printer
from bothways.commands.selftest.options import from_words
from bothways.commands.selftest.report import SelfTestReport
from bothways.commands.selftest.work import run
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    return Printer().finish(SelfTestReport(found))
