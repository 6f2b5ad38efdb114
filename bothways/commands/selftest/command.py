"""`compare.py selftest`: a student runs the test that her teacher handed out."""

from collections.abc import Iterable
from pathlib import Path

from rich.console import RenderableType

from bothways.commands.common.parser import Parser
from bothways.commands.common.report import BaseReport, Printer
from bothways.commands.grade import feedback
from bothways.commands.grade.options import Options
from bothways.commands.grade.report import GradeReport
from bothways.commands.grade.result import Marks
from bothways.commands.grade.sandbox import confinement_for
from bothways.commands.grade.students import Intake, submissions_in
from bothways.commands.grade.work import run
from bothways.commands.selftest.keys import read_keys
from bothways.commands.selftest.looked_up import as_part
from bothways.core.errors import BadInput
from bothways.process.confinement import why_unavailable
from bothways.text.terminal import Bars, Verbatim

USAGE = "selftest HANDOUT FILE.py"


class SelfTestReport(BaseReport):
    """The feedback that the marking would give. Unlike `grade`, it exits with its verdict."""

    def __init__(self, found: Marks) -> None:
        super().__init__(GradeReport(found).verdict, found.interrupted)
        self._rows = found.rows.values()

    def render(self) -> Iterable[RenderableType]:
        return (Verbatim(feedback.as_plain(row)) for row in self._rows)


def main(words: list[str]) -> int:
    given = Parser(USAGE, "Run your teacher's test on your solver, as marking will.").read(words)
    if len(given["words"]) != 2:
        raise BadInput(f"expected: {USAGE}")
    test, file = given["words"]
    (keys, folder), (submission, *others) = read_keys(test), submissions_in([file], Intake())
    if others:
        raise BadInput(f"{file} holds several solvers; name the file to test")
    options = Options(
        parts=[as_part(key, [folder, submission.path.parent, Path()]) for key in keys],
        submissions=[submission],
        provided=[],
        workers=1,
        # Her own code needs no confining, but what that would stop in marking should fail here.
        confinement=confinement_for(trusted=bool(why_unavailable()), shares_results=False),
        style=None,
        gradescope=None,
        feedback={},
        explain=True,
    )
    with Bars() as bars:
        found = run(options, bars)
    return Printer().finish(SelfTestReport(found))
