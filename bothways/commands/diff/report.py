"""The report of a diff."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.report import BaseReport
from bothways.commands.diff import text
from bothways.commands.diff.result import Diff
from bothways.commands.diff.verdict import verdict_on
from bothways.core.captured import at_solve


class DiffReport(BaseReport):
    """What `diff` found. It is true only if the two models are proved to agree."""

    def __init__(self, found: Diff) -> None:
        super().__init__(verdict_on(found))
        self._found, self.solve = found, found.solve
        self.variables, self.size, fields = found.names[0], found.size, self.to_dict()
        self.only_in_old, self.only_in_new = fields["only_in_old"], fields["only_in_new"]
        self.scored_differently = fields["scored_differently"]
        self.best = fields["best"] and tuple(fields["best"])

    def render(self) -> Iterable[RenderableType]:
        return text.render(self._found)

    def to_dict(self) -> dict[str, Any]:
        return text.as_dict(self._found)

    def gist(self) -> str:
        return at_solve(" ".join(text.finding(self._found)), self.solve)
