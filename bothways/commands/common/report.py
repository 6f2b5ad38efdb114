"""The base of every report, and how the command line prints one."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.arguments import Style
from bothways.commands.common.failure import INTERRUPTED
from bothways.core.results import EXIT_STATUS, PlanVerdict, Verdict
from bothways.text import notebook
from bothways.text.exports import csv_lines
from bothways.text.terminal import as_text, show


class BaseReport:
    """A command's result, ready to show. It is true only if its verdict has the exit status 0.

    A subclass defines `render`, and whichever of the other forms its command offers.
    """

    def __init__(self, verdict: Verdict | PlanVerdict, interrupted: bool = False) -> None:
        self.verdict, self.interrupted = verdict, interrupted

    def render(self) -> Iterable[RenderableType]:
        """The text for a person."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON data."""
        raise NotImplementedError

    def json_lines(self) -> Iterable[Mapping[str, Any]]:
        """The objects that `--json` prints."""
        return [self.to_dict()]

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        """The rows that `--csv` prints, by column."""
        raise NotImplementedError

    def markdown(self) -> str:
        """What `--markdown` prints."""
        raise NotImplementedError

    def gist(self) -> str:
        """A few words for `repr`."""
        return ""

    @property
    def exit_status(self) -> int:
        return INTERRUPTED if self.interrupted else EXIT_STATUS[self.verdict]

    def __bool__(self) -> bool:
        return EXIT_STATUS[self.verdict] == 0

    def __str__(self) -> str:
        return as_text(self.render())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.verdict}: {self.gist()}>"

    def _repr_html_(self) -> str:
        return notebook.preformatted(str(self))


class Printer:
    """Prints a command's reports on stdout, in one style."""

    def __init__(self, style: Style = None) -> None:
        self.style, self.has_printed = style, False
        self.is_for_programs = style in ("json", "csv")

    def print(self, report: BaseReport) -> None:
        """Print a report, which may be one part of a longer one."""
        if self.style == "json":
            sys.stdout.writelines(json.dumps(line) + "\n" for line in report.json_lines())
        elif self.style == "csv":
            if not (rows := list(report.csv_rows())):
                return
            header = [] if self.has_printed else [list(rows[0])]
            sys.stdout.write(csv_lines([*header, *(list(row.values()) for row in rows)]))
        elif self.style == "markdown":
            sys.stdout.write(report.markdown())
        else:
            show(*report.render())
        sys.stdout.flush()
        self.has_printed = True

    def finish(self, report: BaseReport) -> int:
        """Print the whole report, unless a program has had its parts. Returns the exit status."""
        if not (self.is_for_programs and self.has_printed):
            self.print(report)
        return report.exit_status
