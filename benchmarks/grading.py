"""Mark a class for queens, and one ten times as large. A third of the solvers are wrong.

`python -m benchmarks.grading 6` takes a smaller class than 120. It must be a multiple of 6.
"""

import csv
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from time import perf_counter

from benchmarks.harness import BOTHWAYS, output, row

CLASS = 120

TESTING = """
def safe(queens, col):
    return all(c != col and abs(c - col) != len(queens) - r for r, c in enumerate(queens))

def solve(n, blocked=()):
    def place(queens):
        if len(queens) == n:
            yield tuple(queens)
            return
        for col in range(n):
            if (len(queens), col) not in blocked and safe(queens, col):
                yield from place(queens + [col])
    return place([])
"""
SETS = """
class Solution:
    def solveNQueens(self, n, blocked=()):
        found, queens, lines = [], [], set()
        def place(row):
            if row == n:
                found.append(["." * c + "Q" + "." * (n - c - 1) for c in queens])
                return
            for col in range(n):
                own = {("col", col), ("up", row + col), ("down", row - col)}
                if (row, col) not in blocked and not own & lines:
                    queens.append(col)
                    lines.update(own)
                    place(row + 1)
                    lines.difference_update(own)
                    queens.pop()
        place(0)
        return found
"""
PERMUTING = """
from itertools import permutations

def n_queens(n, blocked=()):
    for p in permutations(range(n)):
        if len({r + c for r, c in enumerate(p)}) == n == len({r - c for r, c in enumerate(p)}):
            if not any(square in blocked for square in enumerate(p)):
                yield p
"""
SOLVERS = [
    *(TESTING, SETS, TESTING, PERMUTING),
    TESTING.replace("abs(c - col)", "c - col"),
    SETS.replace("lines.difference_update(own)", "pass"),
]


def marking(many: int) -> tuple[float, float]:
    """The seconds by the clock and of CPU, with feedback for everyone."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"student{k}.py") for k in range(many)]
        for k, file in enumerate(files):
            file.write_text(SOLVERS[k % len(SOLVERS)])
        command = [*BOTHWAYS, "grade", "queens", *map(str, files), "--csv", "--workers", "2"]
        command += ["--include", "blocked"]  # 50 instances, where the plain puzzle has 8
        start, cpu = perf_counter(), sum(os.times()[2:4])
        marks = output([*command, "--feedback", folder])
        spent = perf_counter() - start, sum(os.times()[2:4]) - cpu
    marked = list(csv.DictReader(marks.splitlines()))
    statuses = Counter(mark["status"] for mark in marked)
    assert not any(mark["flags"] for mark in marked)  # so they were confined
    assert statuses == {"right": many * 2 // 3, "wrong": many // 3}, statuses
    return spent


if __name__ == "__main__":
    many = int(sys.argv[1]) if sys.argv[1:] else CLASS
    seconds, cpu = marking(many)
    row(f"{many} submissions for queens, two at a time", seconds, "s", most=120)
    row("  their CPU time", cpu, "s")
    more_seconds, more_cpu = marking(10 * many)
    row(f"{10 * many:,} submissions against {many}", more_seconds / seconds, "x", most=10)
    row("  in CPU time", more_cpu / cpu, "x", most=10)
