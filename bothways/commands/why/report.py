"""The report on a plan."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.report import BaseReport
from bothways.commands.why import text
from bothways.commands.why.result import Why
from bothways.core.captured import at_solve


class WhyReport(BaseReport):
    """What `why` found. It is true only if the model is shown to allow the plan."""

    def __init__(self, found: Why) -> None:
        super().__init__(found.verdict)
        self._found, self.solve, fields = found, found.solve, text.as_dict(found)
        self.best, self.optimum = fields["best"], fields["optimum"]
        self.conflicts, self.solution = fields["conflicts"], fields["solution"]
        self.relax, self.shortfall = fields["relax"], fields["shortfall"]

    def render(self) -> Iterable[RenderableType]:
        return text.render(self._found)

    def to_dict(self) -> dict[str, Any]:
        return text.as_dict(self._found)

    def gist(self) -> str:
        return at_solve(" ".join(text.finding(self._found)), self.solve)
