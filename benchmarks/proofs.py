"""Whole commands that prove something about a large roster."""

import json
import os
import subprocess
from typing import Any

from benchmarks.harness import BOTHWAYS, ROOT, in_turns, row, timed

WARD = ROOT / "examples" / "ward.py"
LARGE_WARD = ROOT / "benchmarks" / "ward.py"


def measure(what: str, words: list[str], field: str, expected: Any, most: float) -> None:
    def run() -> None:
        done = subprocess.run([*BOTHWAYS, *words, "--json"], stdout=subprocess.PIPE)
        found = json.loads(done.stdout)[field]
        assert (len(found) if isinstance(found, list) else found) == expected

    (seconds,) = in_turns(lambda: timed(run), rounds=3)
    row(what, seconds, "s", most=most)


def explain(ward: str, conflicts: int, shortfall: int) -> None:
    """In CPU time, and with a limit that even a busy machine won't reach."""
    words = ["why", f"{LARGE_WARD}:{ward}", "--timeout", "300", "--json"]
    start = sum(os.times()[2:4])
    found = json.loads(subprocess.run([*BOTHWAYS, *words], stdout=subprocess.PIPE).stdout)
    assert (len(found["conflicts"]), found["shortfall"]) == (conflicts, shortfall)
    assert all([*found["conflicts_minimal"], found["conflicts_complete"], found["relax_least"]])
    row(
        f"why {ward}, 30 nurses and 28 days, in CPU time",
        sum(os.times()[2:4]) - start,
        "s",
        most=15,
    )


if __name__ == "__main__":
    for new, verdict in (("with_rests", "agree"), ("careless", "disagree")):
        words = ["diff", f"{WARD}:fair", f"{WARD}:{new}", "nurses=20", "days=28"]
        measure(f"diff against {new}, 20 nurses and 28 days", words, "verdict", verdict, 15)
    words = ["diff", f"{LARGE_WARD}:windows", f"{LARGE_WARD}:helpers"]
    measure("diff of sums against helpers, 30 nurses and 28 days", words, "verdict", "agree", 10)
    words = [f"{WARD}:with_wishes", "nurses=45", "days=56"]
    measure("three conflicting lines among 5,110 constraints", words, "conflict", 3, 10)
    explain("two_bad_days", conflicts=2, shortfall=3)
    explain("short_of_hours", conflicts=1, shortfall=26)
