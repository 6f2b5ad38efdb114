"""The counters against the C baseline, which this builds with `cc`, and the ladder rung by rung."""

import os
import tempfile
from functools import partial
from unittest import mock

from benchmarks.harness import ROOT, in_turns, output, reports, row, search, timed


def vector(arguments: str, portable: bool = False) -> float:
    with mock.patch.dict(os.environ, {"NUMBA_CPU_NAME": "generic"} if portable else {}):
        return search(f"queens {arguments} --count --solvers vector")


def against(baseline: str) -> None:
    def c(n: int) -> float:
        return timed(lambda: output([baseline, str(n)]))

    cases = {
        "vector, n = 16": (partial(vector, "16"), 10),
        "  with one square blocked, so without symmetry": (partial(vector, "16 --block 3,5"), 3),
        "  on the portable path": (partial(vector, "16", portable=True), 3),
    }
    slow, *times = in_turns(partial(c, 16), *(run for run, _ in cases.values()))
    row("the C baseline, n = 16", slow, "s")
    for (what, (_, target)), seconds in zip(cases.items(), times):
        row(what, slow / seconds, "x", least=target)
    slow, fast = in_turns(partial(c, 17), partial(vector, "17"), rounds=1)
    row("vector, n = 17", slow / fast, "x", least=10)


def ladder() -> None:
    """No one size suits both ends, so each rung is timed against the one below it."""
    steps = (
        *(("generate_and_test", "pruning", 7), ("pruning", "flags", 11), ("flags", "marking", 11)),
        *(("marking", "bitmask", 11), ("bitmask", "smallest_domain", 11)),
        *(("bitmask", "compiled", 12), ("compiled", "vector", 14)),
    )
    for lower, upper, n in steps:
        (report,) = reports(f"queens {n} --count --repeat 3 --solvers {lower},{upper}")
        slow, fast = (run["seconds"]["search"] for run in report["runs"])
        row(f"{upper} against {lower}, n = {n}", slow / fast, "x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = os.path.join(folder, "baseline")
        output(["cc", "-O3", "-march=native", "-o", program, str(ROOT / "benchmarks/baseline.c")])
        against(program)
    one, two = in_turns(partial(vector, "18"), partial(vector, "18 --workers 2"), rounds=3)
    row("two workers against one, n = 18", one / two, "x", least=1.8)
    ladder()
