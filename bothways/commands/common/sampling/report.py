"""What the reports of `seeds` and `sweep --samples` share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.report import BaseReport
from bothways.commands.common.sampling import text
from bothways.commands.common.sampling.result import Samples
from bothways.core.results import worst_verdict


class SamplesReport(BaseReport):
    """Tables about groups of samples, each sample being one `noun`. Programs get the records."""

    def __init__(
        self,
        heading: str,
        groups: Collection[Samples],
        noun: str,
        tables: list[text.TextTable],
        records: list[dict[str, Any]],
        interrupted: bool,
        conclusions: Sequence[str] = (),
    ) -> None:
        super().__init__(worst_verdict(v for each in groups for v in each.verdicts), interrupted)
        self._parts, self._records = (heading, groups, noun, tables, conclusions), records

    def render(self) -> Iterable[RenderableType]:
        return text.render(*self._parts)

    def json_lines(self) -> Iterable[Mapping[str, Any]]:
        return ({"schema": 1, **record} for record in self._records)

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        return self._records

    def markdown(self) -> str:
        return text.as_markdown(*self._parts)
