"""The public reports. Each wraps plain data, and shows it as text or as HTML."""

from typing import TYPE_CHECKING, Any

from bothways.commands.check import text as checks
from bothways.commands.check.result import Check
from bothways.commands.diff import text as diffs
from bothways.commands.diff.result import Diff
from bothways.commands.diff.verdict import verdict_on
from bothways.core.captured import at_solve
from bothways.core.results import Comparison
from bothways.text import exports, lines, notebook, report, sentences
from bothways.text.faults import told
from bothways.text.terminal import as_text

if TYPE_CHECKING:
    pass


class Report:
    """What `compare` found. It is true only if the verdict is "agree" or "solved"."""

    def __init__(self, found: Comparison) -> None:
        self._found, puzzle = found, found.rules.puzzle
        self.puzzle, self.instance = puzzle.name, found.case.instance
        self.task, self.unique, self.verdict = found.task, found.rules.unique, found.verdict
        self.count, self.best, self.solutions = found.count, found.best, found.solutions
        self.runs, self.notes = found.runs, sentences.notes(found)
        self.variables = found.rules.outline and found.rules.outline.names
        self.solve = found.rules.outline.solve if found.rules.outline else None
        self.conflict = found.conflict and lines.as_list(found.conflict)
        self.redundant = found.redundant and lines.as_list(found.redundant)
        self.faults = tuple(told(fault, puzzle) for fault in found.faults)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return exports.as_dict(self._found)

    def __bool__(self) -> bool:
        return self.verdict in ("agree", "solved")

    def __str__(self) -> str:
        return as_text(report.render(self._found))

    def __repr__(self) -> str:
        said = " ".join(sentences.finding(self._found))
        return f"<{at_solve('Report', self.solve)} {self.verdict}: {said}>"

    def _repr_html_(self) -> str:
        return notebook.as_html(self._found)


class CheckReport:
    """What `check` found. It is true only if the verdict is "agree"."""

    def __init__(self, found: Check) -> None:
        self._found, self.verdict = found, found.verdict
        self.tried, self.without_solution = found.tried, found.without_solution
        self.largest_size, self.limited_by_time = found.largest_size, found.limited_by_time
        self.faults, self.counterexample = checks.faults(found), checks.counterexample(found)
        self.notes = tuple(checks.notes(found))

    def to_dict(self) -> dict[str, Any]:
        """The object that `check --json` prints."""
        return checks.as_dict(self._found)

    def __bool__(self) -> bool:
        return self.verdict == "agree"

    def __str__(self) -> str:
        return as_text(checks.render(self._found))

    def __repr__(self) -> str:
        where = f", at {self.counterexample['instance']}" if self.counterexample else ""
        return f"<CheckReport {self.verdict}: {self.tried} tried{where}>"

    def _repr_html_(self) -> str:
        return notebook.preformatted(str(self))


class DiffReport:
    """What `diff` found. It is true only if the two models are proved equal."""

    def __init__(self, found: Diff) -> None:
        self._found, self.verdict = found, verdict_on(found)
        self.solve = found.solve
        self.variables, self.size, fields = found.names[0], found.size, self.to_dict()
        self.only_in_old, self.only_in_new = fields["only_in_old"], fields["only_in_new"]
        self.scored_differently = fields["scored_differently"]
        self.best = fields["best"] and tuple(fields["best"])

    def to_dict(self) -> dict[str, Any]:
        """The object that `diff --json` prints."""
        return diffs.as_dict(self._found)

    def __bool__(self) -> bool:
        return self.verdict == "agree"

    def __str__(self) -> str:
        return as_text(diffs.render(self._found))

    def __repr__(self) -> str:
        said = " ".join(diffs.finding(self._found))
        return f"<{at_solve('DiffReport', self.solve)} {self.verdict}: {said}>"

    def _repr_html_(self) -> str:
        return notebook.preformatted(str(self))
