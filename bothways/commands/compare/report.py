"""The reports on one instance and on a file."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from rich.console import RenderableType

from bothways.commands.common.failure import BAD_INPUT
from bothways.commands.common.report import BaseReport
from bothways.commands.compare import text
from bothways.commands.compare.result import FileSummary
from bothways.core.captured import at_solve
from bothways.core.results import Comparison, worst_verdict
from bothways.text import exports, lines, notebook, sentences
from bothways.text.faults import told
from bothways.text.report import render


class Report(BaseReport):
    """What `compare` found on one instance."""

    def __init__(self, found: Comparison) -> None:
        super().__init__(found.verdict, found.interrupted)
        self._found, puzzle, outline = found, found.rules.problem, found.rules.outline
        self.puzzle, self.instance = puzzle.name, found.case.instance
        self.task, self.unique = found.task, found.rules.unique
        self.count, self.best, self.solutions = found.count, found.best, found.solutions
        self.incumbent = found.incumbent
        self.runs, self.notes = found.runs, sentences.notes(found)
        self.variables = outline.names if outline else None
        self.solve = found.rules.solve
        self.conflict = found.conflict and lines.as_list(found.conflict)
        self.redundant = found.redundant and lines.as_list(found.redundant)
        self.faults = tuple(told(fault, puzzle) for fault in found.faults)

    @cached_property
    def named_solutions(self) -> tuple[dict[str, Any], ...] | None:
        """A standalone model's solutions, each as a dict by variable name. None for a puzzle."""
        if self.variables is None:
            return None
        solutions = self._found.sample if self.solutions is None else self.solutions
        return tuple(dict(zip(self.variables, solution, strict=True)) for solution in solutions)

    def render(self) -> Iterable[RenderableType]:
        return render(self._found)

    def to_dict(self) -> dict[str, Any]:
        return exports.as_dict(self._found)

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        return (dict(zip(exports.CSV_HEADER, row)) for row in exports.csv_rows(self._found))

    def markdown(self) -> str:
        return exports.as_markdown(self._found)

    def gist(self) -> str:
        return at_solve(" ".join(sentences.finding(self._found)), self.solve)

    def _repr_html_(self) -> str:
        return notebook.as_html(self._found)


class EntryReport(Report):
    """One instance of a file, set off from the one before it."""

    def __init__(self, found: Comparison, terse: bool, is_first: bool) -> None:
        super().__init__(found)
        self._terse, self._is_first = terse, is_first

    def render(self) -> Iterable[RenderableType]:
        if self._terse and not self.faults and not any(run.traceback for run in self.runs):
            return [text.one_line(self._found)]
        before, after = [] if self._is_first else ["", ""], [""] if self._terse else []
        return [*before, *super().render(), *after]


class FileReport(BaseReport):
    """The summary that ends a file of several instances. Programs get only the entries."""

    def __init__(self, found: FileSummary) -> None:
        super().__init__(worst_verdict(found.verdicts), found.interrupted)
        self._found = found

    def render(self) -> Iterable[RenderableType]:
        return ["", *text.render(self._found)] if self._found.several else []

    def json_lines(self) -> Iterable[Mapping[str, Any]]:
        return []

    def csv_rows(self) -> Iterable[Mapping[str, object]]:
        return []

    def markdown(self) -> str:
        return text.as_markdown(self._found) if self._found.several else ""

    @property
    def exit_status(self) -> int:
        return BAD_INPUT if self._found.unreadable and not self.interrupted else super().exit_status
