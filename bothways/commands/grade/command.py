"""`compare.py grade`: mark a class's solvers, all on the same instances."""

import sys
from pathlib import Path

from bothways.commands.common.failure import complain
from bothways.commands.common.report import Printer
from bothways.commands.grade import feedback, handout
from bothways.commands.grade.feedback_files import write_sealed
from bothways.commands.grade.options import Options, from_words
from bothways.commands.grade.report import GradeReport
from bothways.commands.grade.reproducing import with_tests
from bothways.commands.grade.result import Marks
from bothways.commands.grade.text import warnings
from bothways.commands.grade.work import run
from bothways.text.output import write
from bothways.text.phrases import printable
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    try:
        _write_files(options, found)
    finally:  # neither a full disk nor a closed pipe should cost the other output
        status = Printer(options.style).finish(GradeReport(found))
    if options.handout and not found.interrupted:
        _hand_out(options, found, options.handout)
    for part, test_set in zip(options.parts, found.test_sets):
        for warning in warnings(test_set, were_drawn=not part.cases):
            complain(f"{part.name}: {warning}" if part.name else warning)
    if found.interrupted:
        complain(f"interrupted, with {len(found.rows)} of {len(options.submissions)} marked")
    return status


def _hand_out(options: Options, found: Marks, path: Path) -> None:
    with Bars() as bars:
        test = handout.prepared(options, found.test_sets, bars)
    write_sealed(path, test.text)
    lines = [f"Wrote {path}, for `bothways selftest`.", *test.summary()]
    print(printable("\n  ".join(lines)), file=sys.stderr if options.style else sys.stdout)


def _write_files(options: Options, found: Marks) -> None:
    if not (options.feedback or options.gradescope):
        return
    for row in with_tests(options.parts, found.rows.values()):
        if page := options.feedback.get(row.submission):
            write_sealed(page, feedback.as_markdown(row, page.stem))
        if options.gradescope:
            write(options.gradescope, feedback.as_gradescope(row).encode())
