"""The report of a check."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from bothways.commands.check import text
from bothways.commands.check.result import Check
from bothways.commands.common.report import BaseReport


class CheckReport(BaseReport):
    """What `check` found."""

    def __init__(self, found: Check) -> None:
        super().__init__(found.verdict, found.interrupted)
        self._found = found
        self.tried, self.without_solution = found.tried, found.without_solution
        self.largest_size, self.limited_by_time = found.largest_size, found.limited_by_time
        self.faults, self.counterexample = text.faults(found), text.counterexample(found)
        self.notes = tuple(text.notes(found))

    def render(self) -> Iterable[RenderableType]:
        return text.render(self._found)

    def to_dict(self) -> dict[str, Any]:
        return text.as_dict(self._found)

    def gist(self) -> str:
        where = f", at {self.counterexample['instance']}" if self.counterexample else ""
        return f"{self.tried} tried{where}"
