"""`compare.py grade`: mark a class's solvers, all on the same instances."""

from bothways.commands.common.failure import complain
from bothways.commands.common.report import Printer
from bothways.commands.grade import feedback
from bothways.commands.grade.feedback_files import write_feedback
from bothways.commands.grade.options import Options, from_words
from bothways.commands.grade.report import GradeReport
from bothways.commands.grade.result import Marks
from bothways.commands.grade.text import warnings
from bothways.commands.grade.work import run
from bothways.text.output import write
from bothways.text.terminal import Bars


def main(words: list[str]) -> int:
    options = from_words(words)
    with Bars() as bars:
        found = run(options, bars)
    try:
        _write_files(options, found)
    finally:  # neither a full disk nor a closed pipe should cost the other output
        status = Printer(options.style).finish(GradeReport(found))
    for part, test_set in zip(options.parts, found.test_sets):
        for warning in warnings(test_set, were_drawn=not part.cases):
            complain(f"{part.name}: {warning}" if part.name else warning)
    if found.interrupted:
        complain(f"interrupted, with {len(found.rows)} of {len(options.submissions)} marked")
    return status


def _write_files(options: Options, found: Marks) -> None:
    for submission, row in found.rows.items():
        if page := options.feedback.get(submission):
            write_feedback(page, feedback.as_markdown(row))
        if options.gradescope:
            write(options.gradescope, feedback.as_gradescope(row).encode())
