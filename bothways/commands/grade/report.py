"""The report of a class's marks."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.failure import INTERRUPTED
from bothways.commands.common.report import BaseReport
from bothways.commands.grade import text
from bothways.commands.grade.result import Marks, Standing
from bothways.core.results import EXIT_STATUS, Verdict, worst_verdict

_VERDICTS: dict[Standing, Verdict] = {"right": "agree", "wrong": "disagree"}


class GradeReport(BaseReport):
    def __init__(self, found: Marks) -> None:
        self._rows = list(found.rows.values())
        verdicts = (_VERDICTS.get(row.status, "inconclusive") for row in self._rows)
        self._is_refuted = any(test_set.refuted for test_set in found.test_sets)
        super().__init__(worst_verdict(verdicts), found.interrupted)

    def render(self) -> Iterable[RenderableType]:
        return text.render(self._rows) if self._rows else []

    def json_lines(self) -> Iterable[Mapping[str, Any]]:
        return map(text.as_dict, self._rows)

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        return map(text.as_row, self._rows)

    @property
    def exit_status(self) -> int:
        """To find a submission wrong is a success too, but to mark by a wrong reference is not."""
        if self.interrupted:
            return INTERRUPTED
        return EXIT_STATUS["inconclusive"] if self._is_refuted else 0
