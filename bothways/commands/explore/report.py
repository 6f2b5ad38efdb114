"""The report of two recorded searches: a summary, and the page that replays them."""

import os
from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.report import BaseReport
from bothways.commands.explore.options import ENDINGS
from bothways.commands.explore.page_data import as_page, summary
from bothways.commands.explore.result import Replay
from bothways.text import exports, notebook, output
from bothways.text.terminal import Verbatim


class ReplayReport(BaseReport):
    """What `explore` recorded."""

    def __init__(self, found: Replay) -> None:
        super().__init__(found.comparison.verdict)
        self._found, self.html = found, as_page(found)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page, which works offline."""
        target = output.writable(os.fspath(path), "save", ENDINGS, ())
        output.write(target, self.html.encode(errors="replace"))

    def render(self) -> Iterable[RenderableType]:
        return [Verbatim(summary(self._found))]

    def to_dict(self) -> dict[str, Any]:
        return exports.as_dict(self._found.comparison)

    def gist(self) -> str:
        return self._found.comparison.rules.title

    @property
    def exit_status(self) -> int:
        """A replay of a wrong solver is a success too."""
        return 0

    def _repr_html_(self) -> str:
        return notebook.framed(self.html, f"A replay of {self.gist()}")
