"""The report of a class's marks."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.failure import INTERRUPTED
from bothways.commands.common.report import BaseReport
from bothways.commands.grade import text
from bothways.commands.grade.result import Marks, Standing
from bothways.core.results import Verdict, worst_verdict

_VERDICTS: dict[Standing, Verdict] = {"right": "agree", "wrong": "disagree"}


class GradeReport(BaseReport):
    def __init__(self, found: Marks) -> None:
        self._test_set, self._marks = found.test_set, list(found.marks.values())
        verdicts = (_VERDICTS.get(mark.status, "inconclusive") for mark in self._marks)
        super().__init__(worst_verdict(verdicts), found.interrupted)

    def render(self) -> Iterable[RenderableType]:
        return text.render(self._test_set, self._marks) if self._marks else []

    def json_lines(self) -> Iterable[Mapping[str, Any]]:
        return (text.as_dict(self._test_set, mark) for mark in self._marks)

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        return (text.as_row(self._test_set, mark) for mark in self._marks)

    @property
    def exit_status(self) -> int:
        """To find a submission wrong is a success too."""
        return INTERRUPTED if self.interrupted else 0
