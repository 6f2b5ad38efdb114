"""The feedback that the marking would give. Unlike `grade`, it exits with its verdict."""

from collections.abc import Iterable

from rich.console import RenderableType

from bothways.commands.common.report import BaseReport
from bothways.commands.grade import feedback
from bothways.commands.grade.report import GradeReport
from bothways.commands.selftest.result import SelfTest
from bothways.text.terminal import Verbatim


class SelfTestReport(BaseReport):
    def __init__(self, found: SelfTest) -> None:
        super().__init__(GradeReport(found.marks).verdict, found.marks.interrupted)
        self._rows = found.marks.rows.values()

    def render(self) -> Iterable[RenderableType]:
        return (Verbatim(feedback.as_plain(row)) for row in self._rows)
