"""`compare.py grade`: mark a class's solvers, all on the same instances."""

from bothways.commands.common.failure import complain
from bothways.commands.common.report import Printer
from bothways.commands.grade import feedback
from bothways.commands.grade.feedback_files import write_feedback
from bothways.commands.grade.options import Options, from_words
from bothways.commands.grade.report import GradeReport
from bothways.commands.grade.result import Marks
from bothways.commands.grade.text import warning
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
    if not options.cases and (too_few := warning(found.test_set)):
        complain(too_few)
    if found.interrupted:
        complain(f"interrupted, with {len(found.marks)} of {len(options.submissions)} marked")
    return status


def _write_files(options: Options, found: Marks) -> None:
    for submission, mark in found.marks.items():
        if page := options.feedback.get(submission):
            write_feedback(page, feedback.as_markdown(found.test_set, mark))
        if options.gradescope:
            write(options.gradescope, feedback.as_gradescope(found.test_set, mark).encode())
