"""Whole commands that prove something about a large roster."""

import json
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


if __name__ == "__main__":
    for new, verdict in (("with_rests", "agree"), ("careless", "disagree")):
        words = ["diff", f"{WARD}:fair", f"{WARD}:{new}", "nurses=20", "days=28"]
        measure(f"diff against {new}, 20 nurses and 28 days", words, "verdict", verdict, 15)
    words = ["diff", f"{LARGE_WARD}:windows", f"{LARGE_WARD}:helpers"]
    measure("diff of sums against helpers, 30 nurses and 28 days", words, "verdict", "agree", 10)
    words = [f"{WARD}:with_wishes", "nurses=45", "days=56"]
    measure("three conflicting lines among 5,110 constraints", words, "conflict", 3, 10)
