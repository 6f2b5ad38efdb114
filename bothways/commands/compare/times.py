"""How each solver fared over many instances. The times go to disk, so memory does not grow."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bothways.commands.compare.result import SolverTimes, label
from bothways.core.errors import BadInput
from bothways.core.results import Comparison, Verdict


class FileTimes:
    def __init__(self) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self.unreadable = 0
        self._unsolved: dict[str, str] = {}
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE solved (solver TEXT, seconds REAL, instance TEXT)")

    def close(self) -> None:
        self._db.close()

    def add(self, report: Comparison | BadInput) -> None:
        if isinstance(report, BadInput):
            self.unreadable += 1
            return
        name = label(report) or report.rules.problem.name
        self.verdicts[report.verdict] += 1
        sound = report.sound
        for run in report.runs:
            self._unsolved.setdefault(run.solver, "")
            if run in sound:
                row = (ascii(run.solver), run.seconds.search, name)
                self._db.execute("INSERT INTO solved VALUES (?, ?, ?)", row)
            elif not self._unsolved[run.solver]:
                self._unsolved[run.solver] = name

    def rows(self) -> tuple[SolverTimes, ...]:
        """A row for each solver, the best first."""
        rows = sorted(map(self._row, self._unsolved), key=lambda row: (-row.solved, row.total))
        return tuple(rows)

    def times(self, solver: str) -> Iterator[float]:
        """The times of the instances that it solved, quickest first."""
        query = "SELECT seconds FROM solved WHERE solver = ? ORDER BY seconds"
        return (seconds for (seconds,) in self._db.execute(query, [ascii(solver)]))

    def _row(self, solver: str) -> SolverTimes:
        query = "SELECT count(*), sum(seconds), max(seconds), instance FROM solved WHERE solver = ?"
        solved, total, worst, slowest = self._db.execute(query, [ascii(solver)]).fetchone()
        if not solved:
            return SolverTimes(solver, 0, hardest=self._unsolved[solver])
        middle = list(islice(self.times(solver), (solved - 1) // 2, solved // 2 + 1))
        median = sum(middle) / len(middle)
        return SolverTimes(solver, solved, total, median, worst, self._unsolved[solver] or slowest)
